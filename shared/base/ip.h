/* An IPv4 or IPv6 address as a plain value, and ranges of them. shared/net/address.h reads and
 * writes them as text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* IPv4 is held in its IPv6-mapped form, ::ffff:a.b.c.d. All zero is no address in particular: to
 * bind to, it is every address of this machine. */
typedef struct Ip {
    uint8_t bytes[16];
} Ip;

enum { IP_BITS = 128, IP_V4_OFFSET_BITS = 96 };

/* The addresses that share their first `bits` with `ip`. An IPv4 /24 has IP_V4_OFFSET_BITS + 24. */
typedef struct IpRange {
    Ip ip;
    int bits;
} IpRange;

static inline Ip ip_v4(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    return (Ip){{[10] = 0xFF, 0xFF, a, b, c, d}};
}

static inline Ip ip_loopback(void) {
    return ip_v4(127, 0, 0, 1);
}

static inline bool ip_equal(Ip a, Ip b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

static inline bool ip_is_any(Ip ip) {
    return ip_equal(ip, (Ip){0});
}

static inline bool ip_is_v4(Ip ip) {
    return memcmp(ip.bytes, ip_loopback().bytes, IP_V4_OFFSET_BITS / 8) == 0;
}

/* To and from the 32 bits of a socket address, which are in network byte order. */
static inline Ip ip_from_s_addr(uint32_t bits) {
    Ip ip = ip_loopback();
    memcpy(ip.bytes + IP_V4_OFFSET_BITS / 8, &bits, sizeof bits);
    return bits == 0 ? (Ip){0} : ip;
}

static inline uint32_t ip_to_s_addr(Ip ip) {
    uint32_t bits;
    memcpy(&bits, ip.bytes + IP_V4_OFFSET_BITS / 8, sizeof bits);
    return bits;
}

/* Keeps the first `bits`, and clears the rest. */
static inline Ip ip_prefix(Ip ip, int bits) {
    for (int i = 0; i < IP_BITS / 8; i++, bits -= 8) {
        ip.bytes[i] &= (uint8_t)(bits >= 8 ? 0xFF : bits <= 0 ? 0 : 0xFF00 >> bits);
    }
    return ip;
}

/* A range holds addresses of one family only. The mapped form puts all of IPv4 inside IPv6 ranges
 * such as ::/64, and without this rule a ban on that range would lock every IPv4 player out. Bans,
 * limits and trusted proxies must all ask here. */
static inline bool ip_in_range(Ip ip, IpRange range) {
    const Ip start = ip_prefix(range.ip, range.bits);
    return ip_is_v4(ip) == ip_is_v4(start) && ip_equal(ip_prefix(ip, range.bits), start);
}
