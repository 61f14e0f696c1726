#include "shared/net/address.h"

#include "shared/net/libraries.h"

#include <stdio.h>

uint32_t address_loopback(void) {
    return ENET_HOST_TO_NET_32(0x7F000001);
}

bool address_parse_ip(const char *text, uint32_t *ip) {
    ENetAddress address = {0};
    const bool parsed = enet_address_set_host_ip(&address, text) == 0;
    *ip = address.host;
    return parsed;
}

bool address_resolve(const char *host, uint32_t *ip) {
    if (address_parse_ip(host, ip)) {
        return true;
    }
    libraries_start();
    /* enet_address_set_host passes no hints, which to glibc means AI_ADDRCONFIG: no IPv4 address,
     * not even that of localhost, where the network has only IPv6. */
    struct addrinfo *all = NULL;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_UNSPEC}, &all) != 0) {
        return false;
    }
    const struct addrinfo *entry = all;
    while (entry != NULL && entry->ai_family != AF_INET) {
        entry = entry->ai_next;
    }
    const bool found = entry != NULL;
    *ip = found ? ((const struct sockaddr_in *)entry->ai_addr)->sin_addr.s_addr : 0;
    freeaddrinfo(all);
    return found;
}

void address_format_ip(uint32_t ip, char text[IP_TEXT_SIZE]) {
    const uint8_t *parts = (const uint8_t *)&ip;
    snprintf(text, IP_TEXT_SIZE, "%d.%d.%d.%d", parts[0], parts[1], parts[2], parts[3]);
}
