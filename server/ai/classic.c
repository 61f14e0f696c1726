#include "server/ai/classic.h"

#include <stdlib.h>

enum {
    NEAREST_WAKE = 520 * UNIT,
    FURTHEST_WAKE = 1050 * UNIT,
    DEAD_ZONE = 26 * UNIT,
    CHASE = 12, /* 720 units a second */
};

void classic_new_approach(Classic *classic, Random *random) {
    classic->wake_distance = random_between(random, NEAREST_WAKE, FURTHEST_WAKE);
}

Move classic_step(Classic *classic, const Track *track, Side own, Fixed own_y) {
    const Fixed gap = track->ball.y - own_y;
    const bool awake = track->heading == HEADING_IN &&
                       abs(court_contact_x(own) - track->ball.x) <= classic->wake_distance;
    /* Once moving it goes on until it is level with the ball, or it would stutter along the edge
     * of the dead zone. */
    if (!awake || gap * classic->move < 0) {
        classic->move = 0;
    } else if (abs(gap) > DEAD_ZONE) {
        classic->move = (Move)(gap > 0 ? CHASE : -CHASE);
    }
    return classic->move;
}
