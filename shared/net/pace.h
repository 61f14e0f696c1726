/* A limit on how often something may happen, whose whole state is one time, starting at 0. */
#pragma once

#include "shared/game/court.h"

/* Allows `burst` at once, and `per_second` in the long run. */
static inline bool pace_allows(Micros *paid_until, int per_second, int burst, Micros now) {
    const Micros cost = SECOND / per_second;
    const Micros until = max64(*paid_until, now) + cost;
    if (until - now > burst * cost) {
        return false;
    }
    *paid_until = until;
    return true;
}
