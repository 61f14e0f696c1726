/* The cookie that a UDP connect must carry. It shows that the sender can be reached at its address,
 * and the server stores nothing for it. */
#pragma once

#include "shared/base/micros.h"
#include "shared/net/address.h"

typedef struct CookieKey {
    uint8_t bytes[16]; /* secret */
} CookieKey;

uint32_t cookie_make(const CookieKey *key, NetAddress address, Micros now);
/* A cookie lasts for 10 to 20 s. */
bool cookie_is_valid(const CookieKey *key, NetAddress address, uint32_t cookie, Micros now);
