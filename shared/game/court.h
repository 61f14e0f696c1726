/* The court's dimensions, and the game's units of length and time. The origin is the top left. */
#pragma once

#include "shared/base/micros.h"
#include "shared/base/minmax.h"

#include <stdbool.h>
#include <stdint.h>

/* A length or position in 1/256 of a court unit. */
typedef int32_t Fixed;
/* A count of 1/120 s. */
typedef int64_t Tick;

enum {
    TICKS_PER_SECOND = 120,
    UNIT = 256,
    COURT_WIDTH = 1280 * UNIT,
    COURT_HEIGHT = 720 * UNIT,
    BALL_RADIUS = 8 * UNIT,
    PADDLE_HEIGHT = 100 * UNIT, /* of the normal paddle */
    PADDLE_WIDTH = 10 * UNIT,
    /* From the court's end to the face of the paddle that guards it. */
    PADDLE_INSET = 48 * UNIT,
};

typedef enum Side { SIDE_LEFT, SIDE_RIGHT, SIDE_NONE } Side;

typedef struct Point {
    Fixed x, y;
} Point;

static inline Side side_other(Side side) {
    return side == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT;
}

/* Where the ball's centre is when it touches that side's paddle. */
static inline Fixed court_contact_x(Side side) {
    const Fixed inset = PADDLE_INSET + BALL_RADIUS;
    return side == SIDE_LEFT ? inset : COURT_WIDTH - inset;
}

static inline Micros ticks_to_us(Tick ticks) {
    return ticks * SECOND / TICKS_PER_SECOND;
}

static inline Tick us_to_ticks(Micros us) {
    return us * TICKS_PER_SECOND / SECOND;
}

static inline Tick ticks_rounded_up(Micros us) {
    return (us * TICKS_PER_SECOND + SECOND - 1) / SECOND;
}
