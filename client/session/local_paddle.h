/* The player's own paddle. What is drawn follows the input on every frame, and is never corrected;
 * the ticks that go to the server are samples of that movement. */
#pragma once

#include "client/session/session.h"
#include "shared/game/path.h"

typedef struct LocalPaddle {
    double y;         /* as drawn, in court units */
    Path path;        /* its position on each tick */
    Micros origin_us; /* when tick 0 would have been */
    Tick acked;       /* the latest tick that the server has stepped */
} LocalPaddle;

/* Begins an epoch at the server's tick and position. If what is drawn is elsewhere, the ticks catch
 * up with it. */
void local_paddle_restart(LocalPaddle *paddle, Tick tick, Fixed y, Micros now);

void local_paddle_steer(LocalPaddle *paddle, Steering steering, Micros from, Micros now);

static inline Micros local_paddle_time_of(const LocalPaddle *paddle, Tick tick) {
    return paddle->origin_us + ticks_to_us(tick);
}

/* The first tick that is not before `when`. */
static inline Tick local_paddle_tick_at(const LocalPaddle *paddle, Micros when) {
    return ticks_rounded_up(when - paddle->origin_us);
}
