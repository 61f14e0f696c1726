/* A paddle's position history: a ring buffer with one entry for each tick. */
#pragma once

#include "shared/game/paddle.h"

enum { PATH_TICKS = 512 };

typedef struct Path {
    Tick end; /* the latest tick; never negative */
    PaddleSize size;
    int16_t steps[PATH_TICKS];
} Path;

/* Only the last PATH_TICKS ticks are kept. */
static inline Fixed path_y(const Path *path, Tick tick) {
    return path->steps[(uint64_t)tick % PATH_TICKS] * PADDLE_STEP;
}

static inline Paddle path_paddle(const Path *path, Tick tick) {
    const Fixed y = path_y(path, tick);
    const int64_t steps = (y - path_y(path, tick - 1)) / PADDLE_STEP;
    return (Paddle){
        .y = y, .motion = (Move)clamp64(steps, -MOVE_LIMIT, MOVE_LIMIT), .size = path->size};
}

/* Makes `tick` the latest, with the paddle at `y`. */
static inline void path_put(Path *path, Tick tick, Fixed y) {
    path->end = tick;
    path->steps[(uint64_t)tick % PATH_TICKS] = (int16_t)(y / PADDLE_STEP);
}

/* As if the paddle had always rested at `y`. */
static inline void path_start(Path *path, Tick tick, Fixed y) {
    for (Tick ago = PATH_TICKS - 1; ago >= 0; ago--) {
        path_put(path, tick - ago, y);
    }
}

static inline Paddle path_step(Path *path, int move) {
    const Paddle paddle =
        paddle_step((Paddle){.y = path_y(path, path->end), .size = path->size}, move);
    path_put(path, path->end + 1, paddle.y);
    return paddle;
}
