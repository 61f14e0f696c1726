/* Where a datagram comes from or goes to. ENet speaks IPv4 only. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct NetAddress {
    uint32_t ip; /* in network byte order; 0 is every address of this machine */
    uint16_t port;
} NetAddress;

enum { IP_TEXT_SIZE = sizeof "255.255.255.255" };

uint32_t address_loopback(void);
/* Reads a dotted address, without asking anyone. */
bool address_parse_ip(const char *text, uint32_t *ip);
/* Reads a dotted address or looks up a name, which can block for many seconds. Any thread may call
 * it. False if the name is unknown or has no IPv4 address. */
bool address_resolve(const char *host, uint32_t *ip);
void address_format_ip(uint32_t ip, char text[IP_TEXT_SIZE]);

static inline bool address_equal(NetAddress a, NetAddress b) {
    return a.ip == b.ip && a.port == b.port;
}
