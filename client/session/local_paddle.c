#include "client/session/local_paddle.h"

#include <math.h>

/* Input applies to at most this much of a frame. The rest counts as a stall, without movement. */
static const Micros LONGEST_FRAME_US = 60 * MILLISECOND;

void local_paddle_restart(LocalPaddle *paddle, Tick tick, Fixed y, Micros now) {
    path_start(&paddle->path, tick, y);
    paddle->y = paddle_clamp_units(paddle->path.size, paddle->y);
    paddle->acked = tick;
    paddle->origin_us = now - ticks_to_us(tick);
}

/* fmin and fmax also turn a NaN into a bound. */
static double y_after(const LocalPaddle *paddle, Steering steering, Micros steered_us) {
    const double y = paddle->y;
    const double target = paddle_clamp_units(paddle->path.size, steering.target_y);
    const double reach =
        fmin(fmax(steering.speed, 0), 1) * PADDLE_SPEED * (double)max64(steered_us, 0) / SECOND;
    return y + fmin(fmax(target - y, -reach), reach);
}

void local_paddle_steer(LocalPaddle *paddle, Steering steering, Micros from, Micros now) {
    from = max64(from, now - LONGEST_FRAME_US);
    Path *path = &paddle->path;
    for (Micros when = 0; (when = local_paddle_time_of(paddle, path->end + 1)) <= now;) {
        const double y = y_after(paddle, steering, when - from) * UNIT;
        path_step(path, (int)lround((y - path_y(path, path->end)) / PADDLE_STEP));
    }
    paddle->y = y_after(paddle, steering, now - from);
}
