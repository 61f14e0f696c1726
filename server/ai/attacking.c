/* Attacking: it takes the ball towards an edge of the paddle, to send it where the player is not.
 * To disguise that, it lines up for another shot and commits at the last moment. */
#include "server/ai/state.h"

#include <math.h>

enum { SHOTS = 16 };

static const float SLIGHTEST_OFFSET = 12;
static const float SAFETY = 1.6F;        /* expected errors between its aim and the very edge */
static const float WORTH_OF_EDGE = 6.0F; /* a steep ball is harder to judge, wherever it lands */
static const float WHIM = 70;            /* how much worse a shot it may pick, for variety */
static const float TRUST_IN_HABIT = 0.7F;
static const float COST_OF_STROKE = 8;
static const float COMMIT_TICKS = 9; /* to spare, after a late stroke */
static const float NEAR_ENOUGH = 2.5F;

/* The error that will be left in its forecast when it is too late to act on a better one. */
static float last_doubt(const Ai *ai, Forecast ball) {
    const float delay = (float)ai->delay;
    return ball.doubt * (delay + 10) / (delay + ball.ticks);
}

static float landing(Forecast ball, float offset) {
    return after_walls(ball.y + slope_off(offset) * CROSSING);
}

static float shot_offset(int shot, float widest) {
    return between(-widest, widest, (float)shot / (SHOTS - 1));
}

static bool can_stand_for(Forecast ball, float offset) {
    return fabsf(ball.y - offset - MIDDLE_Y) <= MIDDLE_Y - to_units(PADDLE_MIN_Y);
}

/* The return that lands furthest from where the player will be, give or take a whim. */
static float choose_shot(Ai *ai, Forecast ball, float widest) {
    const float usual_y = MIDDLE_Y + ai->habits.waits_below_middle;
    const float their_y = between(ai->their_y, usual_y, TRUST_IN_HABIT * ai->traits.reading);
    float best = 0;
    float best_worth = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        const float offset = shot_offset(shot, widest);
        const float worth = fabsf(landing(ball, offset) - their_y) + WORTH_OF_EDGE * fabsf(offset) +
                            WHIM * ai->traits.deception * draw_share(&ai->random);
        if (worth > best_worth && can_stand_for(ball, offset)) {
            best = offset;
            best_worth = worth;
        }
    }
    return best;
}

/* A stance that promises the other end of the court, yet is a short stroke from the real one. */
static float choose_feint(Forecast ball, float real, float widest) {
    const float real_y = landing(ball, real);
    float best = real;
    float best_worth = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        const float offset = shot_offset(shot, widest);
        const float worth =
            fabsf(landing(ball, offset) - real_y) - COST_OF_STROKE * fabsf(offset - real);
        if (worth > best_worth && can_stand_for(ball, offset)) {
            best = offset;
            best_worth = worth;
        }
    }
    return best;
}

static void enter(Ai *ai) {
    const Forecast ball = state_forecast(ai);
    const float widest = within(REACH - 6 - SAFETY * last_doubt(ai, ball), SLIGHTEST_OFFSET, REACH);
    const bool disguised = draw_share(&ai->random) < ai->traits.deception;
    ai->plan.offset = choose_shot(ai, ball, widest);
    ai->plan.shown = disguised ? choose_feint(ball, ai->plan.offset, widest) : ai->plan.offset;
}

static Stance execute(Ai *ai) {
    const Forecast ball = state_forecast(ai);
    if (state_ball_has_come(ai, ball)) {
        return STANCE_RECOVERING;
    }
    const float stretch = fabsf(ball.y - ai->hand.y) - REACH;
    if (stretch > 0 && hand_ticks_for(stretch, ai->traits.speed) > ball.ticks) {
        return STANCE_DEFENDING; /* it misjudged the ball, and will be glad just to reach it */
    }
    const float last_stroke = hand_ticks_for(ai->plan.offset - ai->plan.shown, ai->traits.speed);
    const float until_commit = ball.ticks - last_stroke - COMMIT_TICKS;
    if (until_commit >= 1) {
        state_home(ai, ball, ai->plan.shown, until_commit / 2, NEAR_ENOUGH + ball.doubt / 2);
        state_think_within(ai, until_commit);
    } else {
        state_home(ai, ball, ai->plan.offset, 0, NEAR_ENOUGH + ball.doubt / 5);
    }
    return STANCE_ATTACKING;
}

static void leave(Ai *ai) {
    hand_rest(&ai->hand);
}

const State ATTACKING = {STANCE_ATTACKING, enter, execute, leave};
