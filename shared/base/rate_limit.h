/* A rate limit with a burst. Its whole state is one timestamp, which starts at 0. */
#pragma once

#include "shared/base/micros.h"
#include "shared/base/minmax.h"

#include <stdbool.h>

/* Allows `burst` at once, and one in each `gap_us` in the long run. */
static inline bool rate_limit_allows(Micros *paid_until, Micros gap_us, int burst, Micros now) {
    const Micros until = max64(*paid_until, now) + gap_us;
    if (until - now > burst * gap_us) {
        return false;
    }
    *paid_until = until;
    return true;
}
