/* How a paddle moves. Keys, stick, mouse and the computer all come down to one Move a tick. */
#pragma once

#include "shared/game/court.h"

/* Steps of half a unit, downwards when positive. */
typedef int8_t Move;

enum {
    PADDLE_STEP = UNIT / 2,
    MOVE_LIMIT = 15,
    PADDLE_SPEED = MOVE_LIMIT * PADDLE_STEP * TICKS_PER_SECOND / UNIT, /* 900 units a second */
    PADDLE_MIN_Y = PADDLE_HEIGHT / 2,
    PADDLE_MAX_Y = COURT_HEIGHT - PADDLE_HEIGHT / 2,
    PADDLE_START_Y = COURT_HEIGHT / 2,
};

typedef struct Paddle {
    Fixed y;     /* of the centre; always a whole number of steps */
    Move motion; /* how far the last tick really took it */
} Paddle;

/* One tick. A move past the limit or off the court is cut short. */
static inline Paddle paddle_step(Paddle paddle, int move) {
    const int64_t wanted = paddle.y + clamp64(move, -MOVE_LIMIT, MOVE_LIMIT) * PADDLE_STEP;
    const Fixed y = (Fixed)clamp64(wanted, PADDLE_MIN_Y, PADDLE_MAX_Y);
    return (Paddle){.y = y, .motion = (Move)((y - paddle.y) / PADDLE_STEP)};
}
