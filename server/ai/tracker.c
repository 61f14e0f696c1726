#include "server/ai/tracker.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDING = 8 }; /* between two steps of one straight path */

static const float MIDDLING_SPEED = 10; /* across the court, in units a tick */
static const float FLAT_DOUBT = 0.5F;   /* even a level ball is misjudged, by this share */
static const float BOUNCE_DOUBT = 0.9F;

bool tracker_follow(Tracker *tracker, const Sight *seen, Side own, Random *random) {
    const Point step = {seen->ball.x - tracker->ball.x, seen->ball.y - tracker->ball.y};
    const bool steady = abs(step.x - tracker->step.x) + abs(step.y - tracker->step.y) <= ROUNDING;
    const Heading before = tracker->heading;
    tracker->ball = seen->ball;
    tracker->step = step;
    if (!seen->in_play || (step.x == 0 && seen->ball.x == COURT_WIDTH / 2)) {
        tracker->heading = HEADING_NONE;
    } else if (steady && step.x != 0) {
        tracker->velocity = step;
        tracker->heading = (step.x > 0) == (own == SIDE_RIGHT) ? HEADING_IN : HEADING_OUT;
    }
    if (tracker->heading == before) {
        return false;
    }
    tracker->angle_error = draw_error(random);
    tracker->bounce_error = draw_error(random);
    return true;
}

float tracker_slope(const Tracker *tracker) {
    return (float)tracker->velocity.y / (float)abs(tracker->velocity.x);
}

/* A ball is harder to judge the further, faster and steeper it is, and harder again while it has
 * a wall to come off. The misreading is the same all flight, so the forecast closes in smoothly. */
Forecast tracker_forecast(const Tracker *tracker, float misjudgement) {
    const Side to = tracker->velocity.x > 0 ? SIDE_RIGHT : SIDE_LEFT;
    const float speed = to_units(abs(tracker->velocity.x));
    const float ticks = (float)(court_contact_x(to) - tracker->ball.x) / (float)tracker->velocity.x;
    const float run = within(ticks * speed, 0, CROSSING);
    const float slope = tracker_slope(tracker);
    const float unfolded = to_units(tracker->ball.y) + slope * run;
    const float past_wall =
        within(fabsf(unfolded - MIDDLE_Y) - (MIDDLE_Y - to_units(BALL_RADIUS)), 0, INFINITY);

    const float scale = misjudgement * speed / MIDDLING_SPEED;
    const float of_angle = scale * (FLAT_DOUBT + fabsf(slope)) * run / CROSSING;
    const float of_bounce = scale * BOUNCE_DOUBT * past_wall / to_units(COURT_HEIGHT);
    return (Forecast){.y = after_walls(unfolded + tracker->angle_error * of_angle +
                                       tracker->bounce_error * of_bounce),
                      .doubt = of_angle + of_bounce,
                      .ticks = ticks};
}

float tracker_height_after(const Tracker *tracker, float ticks) {
    return after_walls(to_units(tracker->ball.y) + to_units(tracker->velocity.y) * ticks);
}
