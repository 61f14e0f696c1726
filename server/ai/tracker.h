/* Follows the ball from one sight to the next, and judges where it is going. */
#pragma once

#include "server/ai/eyes.h"
#include "server/ai/measure.h"

typedef enum Heading {
    HEADING_NONE, /* out of play, or waiting to be served */
    HEADING_IN,
    HEADING_OUT, /* also while it waits at the remote paddle for a distant player's verdict */
} Heading;

typedef struct Tracker {
    Heading heading;
    Point ball;
    Point step;     /* between the last two sights */
    Point velocity; /* the last step that was like the one before it, so spanned no bounce */
    /* How this flight is misread, in standard deviations. */
    float angle_error, bounce_error;
} Tracker;

/* Where and when the ball will reach the paddle that it is heading for. */
typedef struct Forecast {
    float y;
    float doubt; /* the error to be expected in y */
    float ticks; /* after the moment that was seen */
} Forecast;

/* Call once a tick. True if the heading changed. */
bool tracker_follow(Tracker *tracker, const Sight *seen, Side own, Random *random);

/* These need a heading. */
float tracker_slope(const Tracker *tracker);
Forecast tracker_forecast(const Tracker *tracker, float misjudgement);
/* The ball's height that many ticks after the moment that was seen. */
float tracker_height_after(const Tracker *tracker, float ticks);
