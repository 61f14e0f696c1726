#include "server/ai/blind_spot.h"

#include <math.h>
#include <stdlib.h>

static const float SLIGHT_SLOPE = 0.15F; /* a flatter ball goes neither up nor down */
static const float STEEP_SLOPE = 0.5F;
static const float LEVEL_SLOPE = 0.3F;
static const float SLIGHT_OFFSET = 8;
/* A player has called a bluff if they are this near to where the ball will land, sooner after the
 * contact than anyone could react to it. */
static const float CALLING_DISTANCE = 110;
enum { CALLING_TICKS = 20 };

static bool ball_is_in_blind_spot(const Ai *ai) {
    const Tracker *tracker = &ai->tracker;
    const float slope = tracker_slope(tracker);
    const float down = fabsf(slope) < SLIGHT_SLOPE ? 0 : copysignf(1, slope);
    switch (ai->traits.quirks.blind_spot) {
    case BLIND_TO_FAR_END:
        return down * (ai->hand.y - MIDDLE_Y) < 0;
    case BLIND_TO_STEEP:
        return fabsf(slope) > STEEP_SLOPE;
    case BLIND_TO_DOWNWARD:
        return down > 0;
    case BLIND_TO_NEAR_WALL:
        return down * (to_units(tracker->ball.y) - MIDDLE_Y) > 0;
    case BLIND_TO_LEVEL:
        return fabsf(slope) < LEVEL_SLOPE;
    case BLIND_TO_CHANGE:
        return down * ai->habits.last_slope < -SLIGHT_SLOPE;
    case BLIND_WHEN_CALLED:
        return ai->bluff.called;
    case BLIND_TO_FEINT:
        return down * ai->their_shown_offset < -SLIGHT_OFFSET &&
               fabsf(ai->their_shown_offset) < REACH;
    default:
        return false;
    }
}

bool blind_spot_note_turn(Ai *ai) {
    const bool serve = abs(ai->tracker.ball.x - COURT_WIDTH / 2) < COURT_WIDTH / 4;
    if (ai->tracker.heading == HEADING_NONE || serve) {
        ai->rattled = 0;
        return false;
    }
    if (ai->tracker.heading == HEADING_OUT) {
        const bool bluffed = ai->plan.shown * ai->plan.offset < 0;
        ai->bluff = (Bluff){.open_until = bluffed ? ai->clock + CALLING_TICKS : 0};
        return false;
    }
    ai->rattled = ball_is_in_blind_spot(ai) ? ai->rattled + 1 : 0;
    return ai->rattled > ai->traits.quirks.composure;
}

void blind_spot_note_glance(Ai *ai) {
    if (ai->clock <= ai->bluff.open_until) {
        const Forecast ball = tracker_forecast(&ai->tracker, 0);
        ai->bluff.called |= fabsf(ball.y - ai->their_y) < CALLING_DISTANCE;
    }
}
