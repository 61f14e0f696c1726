/* The match screen while its visit is a room's big screen. */
#pragma once

#include "client/screens/match/state.h"

/* Nobody is at a big screen to press Try again. So once it has been in its room, it tries by itself
 * after any failure that may pass. True while it is doing so. */
bool display_keeps_trying(App *app, MatchState *match, Micros now);
void display_step(App *app, MatchState *match);
void display_run(App *app, MatchState *match);
