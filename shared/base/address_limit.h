/* What "one address" means to a limit, and a rate limit for each address.
 *
 * An IPv6 subscriber has a whole /64, and often a /48, so a limit on single addresses would limit
 * nobody. Each limit therefore applies in two scopes: to a /64 as it would to an IPv4 address, and
 * more loosely to a /48. */
#pragma once

#include "shared/base/ip.h"
#include "shared/base/micros.h"

typedef enum AddressScope { SCOPE_SUBSCRIBER, SCOPE_SITE, SCOPE_COUNT } AddressScope;

/* How many times one subscriber's allowance a scope gets. */
static inline int scope_factor(AddressScope scope) {
    return scope == SCOPE_SITE ? 4 : 1;
}

/* The addresses that count as one with `ip`. Those that begin with a zero byte belong to no IPv6
 * subscriber, and stand alone in both scopes: IPv4, the loopback ::1, and IPv4 as a translator
 * shows it, in 64:ff9b::/96. */
static inline IpRange scope_range(Ip ip, AddressScope scope) {
    if (ip.bytes[0] == 0) {
        return (IpRange){ip, IP_BITS};
    }
    const int bits = scope == SCOPE_SITE ? 48 : 64;
    return (IpRange){ip_prefix(ip, bits), bits};
}

/* A hash of that range and the scope. With a secret key, a client cannot choose whom it collides
 * with. */
uint32_t scope_hash(Ip ip, AddressScope scope, uint64_t key);

enum { ADDRESS_RATE_BUCKETS = 16384 };

/* Addresses that share a bucket share its budget, so memory is fixed and no debt is forgotten. The
 * owner sets the first three fields, and zeroes the rest. */
typedef struct AddressRate {
    uint64_t key; /* secret */
    Micros gap_us;
    int burst;
    Micros paid_until[ADDRESS_RATE_BUCKETS];
} AddressRate;

bool address_rate_has_room(const AddressRate *rate, Ip ip, Micros now);
void address_rate_spend(AddressRate *rate, Ip ip, Micros now);
/* Undoes one address_rate_spend. The budget never grows past its burst. */
void address_rate_refund(AddressRate *rate, Ip ip);
