#include "server/ai/blind_spot.h"

#include <math.h>
#include <stdlib.h>

static const float SLIGHT_SLOPE = 0.15F; /* a flatter ball goes neither up nor down */
static const float STEEP_SLOPE = 0.5F;
static const float SLIGHT_OFFSET = 8;

bool ball_is_in_blind_spot(const Ai *ai) {
    const Tracker *tracker = &ai->tracker;
    const bool serve = abs(tracker->ball.x - COURT_WIDTH / 2) < COURT_WIDTH / 4;
    if (tracker->heading != HEADING_IN || serve) {
        return false;
    }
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
        return down == 0;
    case BLIND_TO_CHANGE:
        return down * ai->habits.last_slope < -SLIGHT_SLOPE;
    case BLIND_TO_FEINT:
        return down * ai->their_shown_offset < -SLIGHT_OFFSET &&
               fabsf(ai->their_shown_offset) < REACH;
    default:
        return false;
    }
}
