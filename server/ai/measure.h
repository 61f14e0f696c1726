/* The computer thinks in floats, in court units and ticks. Only its Move reaches the rules. */
#pragma once

#include "shared/game/flight.h"

#define MIDDLE_Y (to_units(COURT_HEIGHT) / 2)
#define CROSSING (to_units(court_contact_x(SIDE_RIGHT) - court_contact_x(SIDE_LEFT)))
#define REACH to_units(PADDLE_REACH)
#define FULL_SPEED to_units(MOVE_LIMIT *PADDLE_STEP)

static inline float to_units(Fixed length) {
    return (float)length / UNIT;
}

/* Offsets are planned for a normal paddle. Times this, they are distances on a paddle of `size`. */
static inline float reach_scale(PaddleSize size) {
    return (float)paddle_reach(size) / PADDLE_REACH;
}

static inline float within(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
}

static inline float between(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float after_walls(float y) {
    return to_units(fold_into_court((int64_t)(y * UNIT)));
}

/* The slope of a return that meets a resting paddle `offset` below its centre. */
static inline float slope_off(float offset) {
    return (float)return_slope((Fixed)(offset * UNIT), 0) / SLOPE_ONE;
}

/* From 0 to 1. */
static inline float draw_share(Random *random) {
    return (float)random_between(random, 0, 65535) / 65536;
}

/* Bell-shaped, with a standard deviation of 1. */
static inline float draw_error(Random *random) {
    const float first = draw_share(random);
    const float second = draw_share(random);
    return 2 * (first + second + draw_share(random)) - 3;
}
