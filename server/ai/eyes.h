/* All that the computer may know of a match: positions, and those only after a delay. */
#pragma once

#include "shared/game/court.h"

typedef struct Sight {
    Point ball;
    Fixed paddle_y[2];      /* by Side */
    uint8_t paddle_size[2]; /* PaddleSize, by Side */
    bool in_play;           /* false from a miss until the ball is put on the centre spot */
} Sight;

enum { EYES_MEMORY = 64 };

/* A ring buffer that delays each sight. A zeroed one is empty, and shows no ball until it has
 * filled. */
typedef struct Eyes {
    unsigned looks;
    Sight past[EYES_MEMORY];
} Eyes;

/* Call once a tick. Gives the sight of `delay` calls ago; `delay` is below EYES_MEMORY. */
static inline const Sight *eyes_look(Eyes *eyes, Sight now, Tick delay) {
    const unsigned look = eyes->looks++;
    eyes->past[look % EYES_MEMORY] = now;
    return &eyes->past[(look - (unsigned)delay) % EYES_MEMORY];
}
