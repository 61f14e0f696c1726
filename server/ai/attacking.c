/* Attacking: it takes the ball near an edge of the paddle, to send it where the player is not. */
#include "server/ai/shot.h"
#include "server/ai/state.h"

#include <math.h>

static const float PRECISION = 2.5F;
static const float SETTLED_TICKS = 9; /* before the contact, since a moving paddle bends the shot */

/* Stands for the shot that it is showing, and moves to the real one at the last moment. */
static void play_shot(Ai *ai, Forecast ball) {
    const float feint = (ai->plan.offset - ai->plan.shown) * reach_scale(ai->hand.size);
    const float last_stroke = hand_ticks_for(feint, ai->traits.speed);
    const float until_commit = ball.ticks - last_stroke - SETTLED_TICKS;
    if (until_commit >= 1) {
        state_home(ai, ball, ai->plan.shown, until_commit / 2, PRECISION + ball.doubt / 2);
        state_think_within(ai, until_commit);
    } else {
        state_home(ai, ball, ai->plan.offset, 0, PRECISION + ball.doubt / 5);
    }
}

static void enter(Ai *ai) {
    const Forecast ball = state_forecast(ai);
    ai->plan.offset = shot_choose(ai, ball);
    ai->plan.shown = shot_disguise(ai, ball, ai->plan.offset);
}

static Stance execute(Ai *ai) {
    const Forecast ball = state_forecast(ai);
    if (state_ball_has_come(ai, ball)) {
        return STANCE_RECOVERING;
    }
    const float stretch = fabsf(ball.y - ai->hand.y) - to_units(paddle_reach(ai->hand.size));
    if (stretch > 0 && hand_ticks_for(stretch, ai->traits.speed) > ball.ticks) {
        return STANCE_DEFENDING; /* it misjudged the ball, and will be glad just to reach it */
    }
    play_shot(ai, ball);
    if (ai->plan.tell == TELL_NONE) {
        ai->plan.tell = shot_tell(ai, ball, ai->plan.offset);
    }
    return STANCE_ATTACKING;
}

static void leave(Ai *ai) {
    ai->plan.tell = TELL_NONE;
    hand_rest(&ai->hand);
}

const State ATTACKING = {STANCE_ATTACKING, enter, execute, leave};
