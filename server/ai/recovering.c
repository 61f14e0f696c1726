/* Recovering: the ball has gone, and it makes its way back towards the middle. */
#include "server/ai/state.h"

#include <math.h>
#include <stdlib.h>

static const float WANDER = 22; /* it never waits on quite the same spot twice */
static const float READING_TICKS =
    36; /* before the player's contact, it starts to watch for clues */
static const float STROLL_TICKS = 90; /* between points */

static void go_back(Ai *ai, float share, float ticks) {
    const float home_y = MIDDLE_Y + ai->traits.quirks.home;
    ai->stand_y = between(ai->hand.y, home_y, share) + WANDER * draw_error(&ai->random);
    hand_reach(&ai->hand, ai->stand_y, ticks, ai->traits.speed);
}

static void enter(Ai *ai) {
    const float crossing_ticks = CROSSING / to_units(abs(ai->tracker.velocity.x));
    go_back(ai, ai->traits.recovery,
            between(0.5F, 0.75F, draw_share(&ai->random)) * crossing_ticks);
}

static Stance execute(Ai *ai) {
    if (ai->tracker.heading == HEADING_NONE && !ai->plan.finished) {
        ai->plan.finished = true;
        go_back(ai, 1, STROLL_TICKS);
    }
    if (ai->tracker.heading == HEADING_IN && !ai->plan.finished) {
        return STANCE_DEFENDING;
    }
    if (ai->tracker.heading == HEADING_OUT && state_forecast(ai).ticks < READING_TICKS) {
        return STANCE_READING;
    }
    if (ai->tracker.heading == HEADING_OUT) {
        state_follow_ball(ai, INFINITY);
    }
    return STANCE_RECOVERING;
}

static void leave(Ai *ai) {
    if (ai->their_wait_y > 0) {
        habits_note_wait(&ai->habits, ai->their_wait_y);
        ai->their_wait_y = 0;
    }
}

const State RECOVERING = {STANCE_RECOVERING, enter, execute, leave};
