/* Defending: it homes on where it expects the ball, and refines that as the ball nears. */
#include "server/ai/shot.h"
#include "server/ai/state.h"

#include <math.h>

static const float EARLY = 0.55F;   /* the share of the time left that it means to arrive in */
static const float NEAR_ENOUGH = 9; /* to the middle of the paddle */
static const float IN_RANGE = 190;  /* of the ball's landing, for an attack */
static const float SPARE_TICKS = 8; /* beyond what the stroke needs, for an attack */
static const float FORESIGHT_TICKS = 66;

static void enter(Ai *ai) {
    ai->plan.offset = 0;
}

static bool has_chance_to_attack(const Ai *ai, Forecast ball) {
    const float gap = ball.y - ai->hand.y;
    return fabsf(gap) + ball.doubt < IN_RANGE && ball.ticks < FORESIGHT_TICKS &&
           ball.ticks > hand_ticks_for(gap, ai->traits.speed) + SPARE_TICKS;
}

/* While it may yet have to correct its stroke, it cannot know how the ball will leave. */
static Tell plain_return_tell(const Ai *ai, Forecast ball) {
    const float offset = (ball.y - ai->hand.target) / reach_scale(ai->hand.size);
    return ball.doubt < NEAR_ENOUGH / 2 ? shot_tell(ai, ball, offset) : TELL_NONE;
}

static Stance execute(Ai *ai) {
    const Forecast ball = state_forecast(ai);
    if (state_ball_has_come(ai, ball)) {
        return STANCE_RECOVERING;
    }
    if (state_follow_ball(ai, ball.ticks)) {
        return STANCE_DEFENDING;
    }
    if (!ai->plan.weighed && has_chance_to_attack(ai, ball)) {
        ai->plan.weighed = true;
        if (draw_share(&ai->random) < ai->traits.attack) {
            return STANCE_ATTACKING;
        }
    }
    state_home(ai, ball, ai->plan.offset, EARLY * ball.ticks, NEAR_ENOUGH + ball.doubt / 3);
    if (ai->plan.weighed && ai->plan.tell == TELL_NONE) {
        ai->plan.tell = plain_return_tell(ai, ball);
    }
    return STANCE_DEFENDING;
}

static void leave(Ai *ai) {
    hand_rest(&ai->hand);
}

const State DEFENDING = {STANCE_DEFENDING, enter, execute, leave};
