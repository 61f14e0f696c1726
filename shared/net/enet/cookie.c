#include "shared/net/enet/cookie.h"

#include "shared/net/bytes.h"

#include <sodium.h>

#define EPOCH_US (10 * SECOND)

uint32_t cookie_make(const CookieKey *key, NetAddress address, Micros now) {
    uint8_t bytes[sizeof(Ip) + 2 + 8], hash[crypto_shorthash_BYTES];
    memcpy(bytes, &address.ip, sizeof(Ip));
    bytes_put(bytes + sizeof(Ip), 2, address.port);
    bytes_put(bytes + sizeof(Ip) + 2, 8, (uint64_t)((now + EPOCH_US) / EPOCH_US));
    crypto_shorthash(hash, bytes, sizeof bytes, key->bytes);
    return (uint32_t)bytes_get(hash, 4);
}

bool cookie_is_valid(const CookieKey *key, NetAddress address, uint32_t cookie, Micros now) {
    return cookie == cookie_make(key, address, now) ||
           cookie == cookie_make(key, address, now - EPOCH_US);
}
