#include "client/online/reach.h"

#include "shared/net/address.h"

#define V4(a, b, bits)                                                                             \
    { {{[10] = 0xFF, 0xFF, a, b}}, IP_V4_OFFSET_BITS + (bits) }

/* The first range that holds an address decides. */
static const struct {
    IpRange range;
    Reach reach;
} RANGES[] = {
    {V4(0, 0, 8), REACH_MACHINE},      {V4(127, 0, 8), REACH_MACHINE},
    {V4(224, 0, 3), REACH_MACHINE}, /* multicast and reserved */
    {V4(10, 0, 8), REACH_NETWORK},     {V4(172, 16, 12), REACH_NETWORK},
    {V4(192, 168, 16), REACH_NETWORK}, {V4(100, 64, 10), REACH_NETWORK}, /* a carrier's NAT */
    {V4(169, 254, 16), REACH_NETWORK},                                   /* link-local */
    {V4(192, 0, 24), REACH_NETWORK},                                     /* DS-Lite */
    {V4(198, 18, 15), REACH_NETWORK}, /* benchmarks, and some VPNs */
    {V4(0, 0, 0), REACH_INTERNET},     {{{{0x20}}, 3}, REACH_INTERNET},
    {{{{0xFC}}, 7}, REACH_NETWORK},    {{{{0xFE, 0x80}}, 10}, REACH_NETWORK},
};

Reach reach_of_ip(Ip ip) {
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++) {
        if (ip_in_range(ip, RANGES[i].range)) {
            return RANGES[i].reach;
        }
    }
    return REACH_MACHINE;
}

Reach reach_of(const char *text) {
    Ip ip;
    return address_parse_ip(text, &ip) ? reach_of_ip(ip) : REACH_MACHINE;
}
