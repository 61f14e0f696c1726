#include "server/ai/hand.h"

#include <math.h>

static const float ACCELERATION = 1.1F; /* units a tick, each tick: full speed in about 60 ms */
static const float SETTLING = 0.3F;     /* the most of the remaining gap that one tick closes */
static const float SLOWEST = 1.0F;
static const float RAMP_TICKS = 8;

void hand_reach(Hand *hand, float target, float ticks, float speed) {
    hand->target = within(target, to_units(PADDLE_MIN_Y), to_units(PADDLE_MAX_Y));
    const float cruising_ticks = within(ticks - RAMP_TICKS, 1, INFINITY);
    hand->cruise =
        within(fabsf(hand->target - hand->y) / cruising_ticks, SLOWEST, speed * FULL_SPEED);
}

void hand_rest(Hand *hand) {
    hand->cruise = 0;
}

float hand_ticks_for(float distance, float speed) {
    return fabsf(distance) / (speed * FULL_SPEED) + RAMP_TICKS;
}

Move hand_move(Hand *hand) {
    const float wanted = within((hand->target - hand->y) * SETTLING, -hand->cruise, hand->cruise);
    hand->velocity += within(wanted - hand->velocity, -ACCELERATION, ACCELERATION);
    const float steps = hand->velocity / to_units(PADDLE_STEP);
    return (Move)(steps + copysignf(0.5F, steps));
}
