#include "server/ai/track.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDING = 8 }; /* between two steps of one straight path */

static const float MIDDLING_SPEED = 10; /* across the court, in units a tick */
static const float FLAT_DOUBT = 0.5F;   /* even a level ball is misjudged, by this share */
static const float BOUNCE_DOUBT = 0.9F;

bool track_follow(Track *track, const Sight *seen, Side own, Random *random) {
    const Point step = {seen->ball.x - track->ball.x, seen->ball.y - track->ball.y};
    const bool steady = abs(step.x - track->step.x) + abs(step.y - track->step.y) <= ROUNDING;
    const Heading before = track->heading;
    track->ball = seen->ball;
    track->step = step;
    if (!seen->in_play || (step.x == 0 && seen->ball.x == COURT_WIDTH / 2)) {
        track->heading = HEADING_NONE;
    } else if (steady && step.x != 0) {
        track->velocity = step;
        track->heading = (step.x > 0) == (own == SIDE_RIGHT) ? HEADING_IN : HEADING_OUT;
    }
    if (track->heading == before) {
        return false;
    }
    track->angle_error = draw_error(random);
    track->bounce_error = draw_error(random);
    return true;
}

float track_slope(const Track *track) {
    return (float)track->velocity.y / (float)abs(track->velocity.x);
}

/* A ball is harder to judge the further, faster and steeper it is, and harder again while it has
 * a wall to come off. The misreading is the same all flight, so the forecast closes in smoothly. */
Forecast track_forecast(const Track *track, float misjudgement) {
    const Side to = track->velocity.x > 0 ? SIDE_RIGHT : SIDE_LEFT;
    const float speed = to_units(abs(track->velocity.x));
    const float ticks = (float)(court_contact_x(to) - track->ball.x) / (float)track->velocity.x;
    const float run = within(ticks * speed, 0, CROSSING);
    const float slope = track_slope(track);
    const float unfolded = to_units(track->ball.y) + slope * run;
    const float past_wall =
        within(fabsf(unfolded - MIDDLE_Y) - (MIDDLE_Y - to_units(BALL_RADIUS)), 0, INFINITY);

    const float scale = misjudgement * speed / MIDDLING_SPEED;
    const float of_angle = scale * (FLAT_DOUBT + fabsf(slope)) * run / CROSSING;
    const float of_bounce = scale * BOUNCE_DOUBT * past_wall / to_units(COURT_HEIGHT);
    return (Forecast){.y = after_walls(unfolded + track->angle_error * of_angle +
                                       track->bounce_error * of_bounce),
                      .doubt = of_angle + of_bounce,
                      .ticks = ticks};
}
