/* The arcade follower: it predicts nothing, and chases the ball's height once it has woken. */
#pragma once

#include "server/ai/tracker.h"

typedef struct Classic {
    Fixed wake_distance; /* from its paddle, drawn afresh for each approach */
    Move move;
} Classic;

void classic_new_approach(Classic *classic, Random *random);
Move classic_step(Classic *classic, const Tracker *tracker, Side own, Fixed own_y);
