/* An IP address with a port, and addresses as text, as names and as socket addresses. */
#pragma once

#include "shared/base/ip.h"

#include <stddef.h>

typedef struct NetAddress {
    Ip ip;
    uint16_t port;
} NetAddress;

enum { IP_TEXT_SIZE = 46, IP_RANGE_TEXT_SIZE = IP_TEXT_SIZE + sizeof "/128" - 1 };

/* Reads an IPv4 or IPv6 address, without asking anyone. */
bool address_parse_ip(const char *text, Ip *ip);
void address_format_ip(Ip ip, char text[IP_TEXT_SIZE]);
/* ADDRESS/BITS, or an address alone. */
bool address_parse_range(const char *text, IpRange *range);
void address_format_range(IpRange range, char text[IP_RANGE_TEXT_SIZE]);

enum { IP_LIST_LIMIT = 8 };

typedef struct IpList {
    int count;
    Ip each[IP_LIST_LIMIT];
} IpList;

/* Reads an address or looks up a name, which can block for many seconds. Any thread may call it.
 * IPv4 addresses come first. The list is empty if the name is unknown. */
IpList address_resolve(const char *host);

struct sockaddr;
struct sockaddr_storage;
/* All zero for a family other than IPv4 and IPv6. */
NetAddress address_from_socket(const struct sockaddr *socket);
/* Returns the size. An address of all zeros comes out as IPv4's. */
size_t address_to_socket(NetAddress address, struct sockaddr_storage *socket);

static inline bool address_equal(NetAddress a, NetAddress b) {
    return ip_equal(a.ip, b.ip) && a.port == b.port;
}
