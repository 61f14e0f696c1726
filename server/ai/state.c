#include "server/ai/state.h"

#include <math.h>

static const float ARRIVED = 4;

void state_home(Ai *ai, Forecast ball, float offset, float ticks, float tolerance) {
    const float target = ball.y - offset * reach_scale(ai->hand.size);
    const bool under_way = fabsf(ai->hand.target - ai->hand.y) > ARRIVED &&
                           (ai->hand.target - ai->hand.y) * (target - ai->hand.y) > 0;
    if (under_way || fabsf(target - ai->hand.y) > tolerance) {
        hand_reach(&ai->hand, target, ticks, ai->traits.speed);
    } else if (fabsf(target - ai->hand.target) > tolerance) {
        hand_rest(&ai->hand);
    }
}

bool state_follow_ball(Ai *ai, float contact_ticks) {
    const float horizon = ai->traits.quirks.horizon_ticks;
    if (horizon <= 0 || contact_ticks <= horizon) {
        return false;
    }
    const float y = tracker_height_after(&ai->tracker, (float)ai->delay + horizon);
    hand_reach(&ai->hand, y, horizon, ai->traits.speed);
    return true;
}

bool state_ball_has_come(Ai *ai, Forecast ball) {
    if (ai->tracker.heading != HEADING_IN) {
        return true;
    }
    state_think_within(ai, ball.ticks + 3);
    ai->plan.finished = ball.ticks < -1;
    return ai->plan.finished;
}
