/* Turns "be there by then" into one Move a tick, in strokes that gather speed and settle. */
#pragma once

#include "server/ai/measure.h"

/* A zeroed hand is at rest. */
typedef struct Hand {
    float y;      /* where the paddle was at the start of this tick */
    float target; /* of the stroke */
    float cruise; /* its top speed, in units a tick */
    float push;   /* its acceleration */
    float velocity;
    PaddleSize size;
} Hand;

/* `speed` is the most that it may use, as a share of the paddle's limit. */
void hand_reach(Hand *hand, float target, float ticks, float speed);
void hand_rest(Hand *hand);

/* How long a stroke of that length takes at the least. */
float hand_ticks_for(float distance, float speed);

Move hand_move(Hand *hand);
