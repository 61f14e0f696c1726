#include "server/ai/state.h"

#include <math.h>

void state_home(Ai *ai, Forecast ball, float offset, float ticks, float tolerance) {
    const float target = ball.y - offset;
    const bool under_way = (ai->hand.target - ai->hand.y) * (target - ai->hand.y) > 1;
    if (under_way || fabsf(target - ai->hand.y) > tolerance) {
        hand_reach(&ai->hand, target, ticks, ai->traits.speed);
    } else {
        hand_reach(&ai->hand, ai->hand.y, ticks, ai->traits.speed);
    }
}

bool state_ball_has_come(Ai *ai, Forecast ball) {
    ai->plan.finished = ai->track.heading != HEADING_IN || ball.ticks < -1;
    state_think_within(ai, ball.ticks + 3);
    return ai->plan.finished;
}
