/* A flight is the ball's whole path from a serve or a return to the face of the other paddle.
 * Position is a pure function of flight and time, so the ball cannot tunnel, stick or drift. */
#pragma once

#include "shared/game/paddle.h"
#include "shared/game/random.h"

enum {
    /* Time along a flight is in subticks, so that a frame can fall between two ticks. */
    SUBTICKS = 65536,
    /* A slope is rise over run, times SLOPE_ONE. */
    SLOPE_ONE = 1024,
    SLOPE_LIMIT = 1773, /* 60 degrees */
    PACE_LIMIT = 18,
    ENDLESS_PACE_LIMIT = 28,
    BALL_MIN_Y = BALL_RADIUS,
    BALL_MAX_Y = COURT_HEIGHT - BALL_RADIUS,
    /* A ball whose centre is this near a normal paddle's is always returned. */
    PADDLE_REACH = PADDLE_HEIGHT / 2 + BALL_RADIUS + 2 * UNIT,
};

typedef struct Flight {
    Side to;
    bool serve;    /* starts on the centre line, and not at the other paddle */
    int pace;      /* speed-ups so far, up to pace_limit(speed) */
    Fixed start_y; /* from BALL_MIN_Y to BALL_MAX_Y */
    int32_t slope; /* downwards when positive, before any wall */
    BallSpeed speed;
} Flight;

static inline int pace_limit(BallSpeed speed) {
    return speed == BALL_ENDLESS ? ENDLESS_PACE_LIMIT : PACE_LIMIT;
}

/* PADDLE_REACH, for a paddle of any size. */
static inline Fixed paddle_reach(PaddleSize size) {
    return PADDLE_REACH + (paddle_height(size) - PADDLE_HEIGHT) / 2;
}

/* A normal-speed serve. Set `speed` in the result for any other. */
Flight flight_serve(Side to, int points_played, Random *random);

/* The flight's length. Its last tick is the contact. */
Tick flight_ticks(const Flight *flight);

/* Times past the contact give the path of a missed ball. */
Point flight_position(const Flight *flight, int64_t subticks);
Point flight_end(const Flight *flight);
int flight_bounces(const Flight *flight, int64_t subticks);

/* Along the path, per second. */
Fixed flight_speed(const Flight *flight);

/* Judges the contact. On a hit, writes the return to `next`. */
bool flight_return(const Flight *flight, Paddle paddle, Flight *next);

/* The slope of a return that met a normal paddle `offset` below its centre. Other sizes give the
 * same slopes at the same shares of their reach. */
int32_t return_slope(Fixed offset, Move motion);

/* Reflects `y` off the top and bottom walls until it is on the court. */
Fixed fold_into_court(int64_t y);
