#include "server/ai/hand.h"

#include <math.h>

/* A stroke spends a share of its time gathering speed and the same again slowing, unless it is in
 * a hurry. */
static const float RAMP_SHARE = 0.4F;
static const float HURRIED_RAMP_TICKS = 5;
static const float SETTLING_TICKS = 3;
static const float SETTLING = 0.35F; /* the most of the remaining gap that one tick closes */
static const float BRAKING = 1.3F;
static const float SLOWEST = 0.6F;

void hand_reach(Hand *hand, float target, float ticks, float speed) {
    const float half = to_units(paddle_height(hand->size)) / 2;
    hand->target = within(target, half, to_units(COURT_HEIGHT) - half);
    const float distance = fabsf(hand->target - hand->y);
    const float spare = ticks - SETTLING_TICKS - distance / (speed * FULL_SPEED);
    const float ramp = fmaxf(fminf(RAMP_SHARE * ticks, spare), HURRIED_RAMP_TICKS);
    const float cruising = fmaxf(ticks - SETTLING_TICKS - ramp, 1);
    hand->cruise = within(distance / cruising, SLOWEST, speed * FULL_SPEED);
    hand->push = fmaxf(hand->cruise, fabsf(hand->velocity)) / ramp;
}

void hand_rest(Hand *hand) {
    hand->target = hand->y;
    hand->cruise = 0;
}

float hand_ticks_for(float distance, float speed) {
    return fabsf(distance) / (speed * FULL_SPEED) + HURRIED_RAMP_TICKS + SETTLING_TICKS;
}

Move hand_move(Hand *hand) {
    const float gap = hand->target - hand->y;
    const float can_stop_from = within(sqrtf(1.6F * hand->push * fabsf(gap)), 0, hand->cruise);
    const float wanted = within(gap * SETTLING, -can_stop_from, can_stop_from);
    /* It can always stop short, however gently it set off. */
    const float change =
        fabsf(wanted) < fabsf(hand->velocity) || wanted * hand->velocity < 0 ? BRAKING : hand->push;
    hand->velocity += within(wanted - hand->velocity, -change, change);
    const float steps = hand->velocity / to_units(PADDLE_STEP);
    return (Move)(steps + copysignf(0.5F, steps));
}
