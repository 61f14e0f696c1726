/* Reading: the player is about to hit. It leans towards where their paddle and their habits say
 * that the ball will go, and so can be wrong-footed. */
#include "server/ai/state.h"

#include <math.h>

static const float SETTLED_DOUBT = 4;     /* in where the ball will meet a paddle at rest */
static const float DOUBT_PER_TICK = 0.2F; /* that they still have to move it in */
static const float WORTH_A_STEP = 60;
static const float LEAN_TICKS = 30;
static const float AT_REST = 3;      /* the most that their paddle moves between two glances */
static const float SHOWN_TICKS = 22; /* before their contact: any later move is a feint */

static void enter(Ai *ai) {
    ai->their_last_y = ai->their_y;
}

static Stance execute(Ai *ai) {
    if (ai->tracker.heading != HEADING_OUT) {
        return ai->tracker.heading == HEADING_IN ? STANCE_DEFENDING : STANCE_RECOVERING;
    }
    if (state_follow_ball(ai, INFINITY)) {
        return STANCE_READING;
    }
    const Forecast ball = tracker_forecast(&ai->tracker, ai->traits.misjudgement);
    if (ball.ticks > SHOWN_TICKS) {
        const bool at_rest = fabsf(ai->their_y - ai->their_last_y) < AT_REST;
        ai->their_shown_offset = at_rest ? ball.y - ai->their_y : 0;
    }
    const float doubt = SETTLED_DOUBT + ball.doubt + DOUBT_PER_TICK * fabsf(ball.ticks) +
                        fabsf(ai->their_y - ai->their_last_y);
    /* Where a normal paddle would stand to play the same return as theirs. */
    const float their_y =
        ai->their_y + (ball.y - ai->their_y) * (1 - 1 / reach_scale(ai->their_size));
    const float likely = habits_best_stand(&ai->habits, ball.y, their_y, doubt);
    const float repeat = after_walls(ball.y + ai->habits.last_slope * CROSSING);
    const float lean = between(between(ai->stand_y, likely, ai->traits.reading), repeat,
                               ai->traits.quirks.expects_repeat);
    if (fabsf(lean - ai->hand.target) > WORTH_A_STEP) {
        hand_reach(&ai->hand, lean, LEAN_TICKS, ai->traits.speed);
    }
    ai->their_last_y = ai->their_y;
    return STANCE_READING;
}

static void leave(Ai *ai) {
    if (ai->tracker.heading == HEADING_IN) {
        habits_note_shot(&ai->habits, tracker_slope(&ai->tracker));
    }
}

const State READING = {STANCE_READING, enter, execute, leave};
