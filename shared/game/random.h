/* The seeded generator (SplitMix64), for serves and the computer's choices. Not for secrets. */
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state; /* any value is a good seed */
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* Both ends are included. */
static inline int32_t random_between(Random *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(random_next(random) % (uint64_t)((int64_t)high - low + 1)));
}
