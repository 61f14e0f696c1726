#include "shared/net/address.h"

#include "shared/net/sockets.h"

#include <stdio.h>
#include <stdlib.h>

bool address_parse_ip(const char *text, Ip *ip) {
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) == 1) {
        *ip = ip_from_s_addr(v4.s_addr);
        return true;
    }
    return inet_pton(AF_INET6, text, ip->bytes) == 1;
}

void address_format_ip(Ip ip, char text[IP_TEXT_SIZE]) {
    const bool v4 = ip_is_v4(ip) || ip_is_any(ip);
    inet_ntop(v4 ? AF_INET : AF_INET6, ip.bytes + (v4 ? IP_V4_OFFSET_BITS / 8 : 0), text,
              IP_TEXT_SIZE);
}

bool address_parse_range(const char *text, IpRange *range) {
    char host[IP_TEXT_SIZE];
    const size_t length = strcspn(text, "/");
    snprintf(host, sizeof host, "%.*s", (int)length, text);
    if (length >= sizeof host || !address_parse_ip(host, &range->ip)) {
        return false;
    }
    const int offset = strchr(host, ':') == NULL ? IP_V4_OFFSET_BITS : 0;
    if (offset > 0 && ip_is_any(range->ip)) {
        range->ip = ip_v4(0, 0, 0, 0);
    }
    range->bits = IP_BITS;
    if (text[length] == '/') {
        const char *bits = text + length + 1;
        const size_t digits = strspn(bits, "0123456789");
        if (digits < 1 || digits > 3 || bits[digits] != '\0') {
            return false;
        }
        range->bits = offset + (int)strtol(bits, NULL, 10);
    }
    range->ip = ip_prefix(range->ip, range->bits);
    return range->bits <= IP_BITS;
}

void address_format_range(IpRange range, char text[IP_RANGE_TEXT_SIZE]) {
    char host[IP_TEXT_SIZE] = "::";
    if (!ip_is_any(range.ip)) {
        address_format_ip(range.ip, host);
    }
    const uint8_t bits = (uint8_t)(range.bits - (ip_is_v4(range.ip) ? IP_V4_OFFSET_BITS : 0));
    if (range.bits == IP_BITS) {
        snprintf(text, IP_RANGE_TEXT_SIZE, "%s", host);
    } else {
        snprintf(text, IP_RANGE_TEXT_SIZE, "%s/%d", host, bits);
    }
}

/* One place is kept for IPv6, however many IPv4 addresses the name has. */
static void add_family(IpList *list, const struct addrinfo *entry, int family, int limit) {
    for (; entry != NULL && list->count < limit; entry = entry->ai_next) {
        const Ip ip = address_from_socket(entry->ai_addr).ip;
        bool wanted = entry->ai_family == family;
        for (int i = 0; i < list->count; i++) {
            wanted &= !ip_equal(list->each[i], ip);
        }
        if (wanted) {
            list->each[list->count++] = ip;
        }
    }
}

IpList address_resolve(const char *host) {
    sockets_start();
    IpList list = {0};
    /* Without hints, glibc assumes AI_ADDRCONFIG, which hides even localhost's IPv4 address on a
     * network that has only IPv6. That is why enet_address_set_host is not used. */
    const struct addrinfo hints = {.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *all = NULL;
    if (getaddrinfo(host, NULL, &hints, &all) == 0) {
        add_family(&list, all, AF_INET, IP_LIST_LIMIT - 1);
        add_family(&list, all, AF_INET6, IP_LIST_LIMIT);
        freeaddrinfo(all);
    }
    return list;
}

NetAddress address_from_socket(const struct sockaddr *socket) {
    NetAddress address = {0};
    if (socket->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = (const void *)socket;
        address = (NetAddress){ip_from_s_addr(v4->sin_addr.s_addr), ntohs(v4->sin_port)};
    } else if (socket->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = (const void *)socket;
        memcpy(address.ip.bytes, &v6->sin6_addr, sizeof address.ip.bytes);
        address.port = ntohs(v6->sin6_port);
    }
    return address;
}

size_t address_to_socket(NetAddress address, struct sockaddr_storage *socket) {
    if (ip_is_v4(address.ip) || ip_is_any(address.ip)) {
        struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
        v4.sin_addr.s_addr = ip_to_s_addr(address.ip);
        memcpy(socket, &v4, sizeof v4);
        return sizeof v4;
    }
    struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
    memcpy(&v6.sin6_addr, address.ip.bytes, sizeof address.ip.bytes);
    memcpy(socket, &v6, sizeof v6);
    return sizeof v6;
}
