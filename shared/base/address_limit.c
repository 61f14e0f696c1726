#include "shared/base/address_limit.h"

#include "shared/base/rate_limit.h"

uint32_t scope_hash(Ip ip, AddressScope scope, uint64_t key) {
    const Ip prefix = scope_range(ip, scope).ip;
    uint64_t hash = key + (uint64_t)scope;
    for (size_t i = 0; i < sizeof prefix.bytes; i++) {
        hash = (hash ^ prefix.bytes[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

/* An IPv4 address's looser limit could never be reached, so it takes no second bucket. */
static AddressScope scopes_of(Ip ip) {
    return ip_is_v4(ip) ? SCOPE_SITE : SCOPE_COUNT;
}

static size_t bucket_of(const AddressRate *rate, Ip ip, AddressScope scope) {
    return scope_hash(ip, scope, rate->key) % ADDRESS_RATE_BUCKETS;
}

static bool take(const AddressRate *rate, Micros *paid_until, AddressScope scope, Micros now) {
    const int factor = scope_factor(scope);
    return rate_limit_allows(paid_until, rate->gap_us / factor, rate->burst * factor, now);
}

bool address_rate_has_room(const AddressRate *rate, Ip ip, Micros now) {
    for (AddressScope scope = 0; scope < scopes_of(ip); scope++) {
        Micros copy = rate->paid_until[bucket_of(rate, ip, scope)];
        if (!take(rate, &copy, scope, now)) {
            return false;
        }
    }
    return true;
}

void address_rate_spend(AddressRate *rate, Ip ip, Micros now) {
    for (AddressScope scope = 0; scope < scopes_of(ip); scope++) {
        take(rate, &rate->paid_until[bucket_of(rate, ip, scope)], scope, now);
    }
}

void address_rate_refund(AddressRate *rate, Ip ip) {
    for (AddressScope scope = 0; scope < scopes_of(ip); scope++) {
        rate->paid_until[bucket_of(rate, ip, scope)] -= rate->gap_us / scope_factor(scope);
    }
}
