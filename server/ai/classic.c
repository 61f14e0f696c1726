#include "server/ai/classic.h"

#include <stdlib.h>

enum {
    NEAREST_WAKE = 520 * UNIT,
    FURTHEST_WAKE = 1050 * UNIT,
    DEAD_ZONE = 26 * UNIT,
    GAP_PER_STEP = 2 * UNIT,
    CHASE = 12, /* 720 units a second */
};

void classic_new_approach(Classic *classic, Random *random) {
    classic->wake_distance = random_between(random, NEAREST_WAKE, FURTHEST_WAKE);
}

Move classic_step(Classic *classic, const Tracker *tracker, Side own, Fixed own_y) {
    const Fixed gap = tracker->ball.y - own_y;
    const bool awake = tracker->heading == HEADING_IN &&
                       abs(court_contact_x(own) - tracker->ball.x) <= classic->wake_distance;
    /* Once moving it keeps pace with the ball, or it would stutter along the dead zone's edge. */
    const bool chasing = awake && (classic->move != 0 || abs(gap) > DEAD_ZONE);
    classic->move = (Move)(chasing ? clamp64(gap / GAP_PER_STEP, -CHASE, CHASE) : 0);
    return classic->move;
}
