/* The cards over a live match: which one shows, and what each does. */
#pragma once

#include "client/screens/match/state.h"

void cards_choose(App *app, MatchState *match);
/* Draws the card, if there is one, and takes the press. */
void cards_run(App *app, MatchState *match);
