/* How a paddle moves. Keys, stick, mouse and the computer all come down to one Move a tick. */
#pragma once

#include "shared/game/rules.h"

/* Steps of half a unit, downwards when positive. */
typedef int8_t Move;

enum {
    PADDLE_STEP = UNIT / 2,
    MOVE_LIMIT = 15,
    PADDLE_SPEED = MOVE_LIMIT * PADDLE_STEP * TICKS_PER_SECOND / UNIT, /* 900 units a second */
    PADDLE_SMALL_HEIGHT = 76 * UNIT,
    PADDLE_LARGE_HEIGHT = 132 * UNIT,
    /* The range of a normal paddle's centre. paddle_clamp gives it for any size. */
    PADDLE_MIN_Y = PADDLE_HEIGHT / 2,
    PADDLE_MAX_Y = COURT_HEIGHT - PADDLE_HEIGHT / 2,
    PADDLE_START_Y = COURT_HEIGHT / 2,
};

typedef struct Paddle {
    Fixed y;     /* of the centre; always a whole number of steps */
    Move motion; /* how far the last tick really took it */
    PaddleSize size;
} Paddle;

static inline Fixed paddle_height(PaddleSize size) {
    static const Fixed HEIGHTS[PADDLE_SIZE_COUNT] = {PADDLE_HEIGHT, PADDLE_SMALL_HEIGHT,
                                                     PADDLE_LARGE_HEIGHT, COURT_HEIGHT};
    return HEIGHTS[size];
}

/* The centre nearest to `y` at which the whole paddle is on the court. */
static inline Fixed paddle_clamp(PaddleSize size, int64_t y) {
    const Fixed half = paddle_height(size) / 2;
    return (Fixed)clamp64(y, half, COURT_HEIGHT - half);
}

/* One tick. A move past the limit or off the court is cut short. */
static inline Paddle paddle_step(Paddle paddle, int move) {
    const int64_t wanted = paddle.y + clamp64(move, -MOVE_LIMIT, MOVE_LIMIT) * PADDLE_STEP;
    const Fixed y = paddle_clamp(paddle.size, wanted);
    return (Paddle){.y = y, .motion = (Move)((y - paddle.y) / PADDLE_STEP), .size = paddle.size};
}
