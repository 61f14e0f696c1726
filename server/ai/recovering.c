/* Recovering: the ball has gone, and it makes its way back towards the middle. */
#include "server/ai/state.h"

#include <stdlib.h>

static const float WANDER = 22;        /* it never waits on quite the same spot twice */
static const float READING_TICKS = 36; /* before the far contact, it starts to watch for clues */
static const float STROLL_TICKS = 110; /* between points */

static void enter(Ai *ai) {
    const bool in_rally = ai->track.heading != HEADING_NONE;
    const float ticks =
        in_rally ? 0.6F * CROSSING / to_units(abs(ai->track.velocity.x)) : STROLL_TICKS;
    ai->stand_y = between(ai->hand.y, MIDDLE_Y, in_rally ? ai->traits.recovery : 1) +
                  WANDER * draw_error(&ai->random);
    hand_reach(&ai->hand, ai->stand_y, ticks, ai->traits.speed);
}

static Stance execute(Ai *ai) {
    if (ai->track.heading == HEADING_IN && !ai->plan.finished) {
        return STANCE_DEFENDING;
    }
    if (ai->track.heading == HEADING_OUT && state_forecast(ai).ticks < READING_TICKS) {
        return STANCE_READING;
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
