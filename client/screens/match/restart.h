/* What the pause menu adds for a game on this machine alone: starting again, and the level. */
#pragma once

#include "client/screens/app.h"

/* A new level is saved, and applies from the next restart. */
void restart_buttons(App *app);
/* The player has chosen another level than the one that is playing, so a rematch must restart. */
bool level_has_changed(const App *app);
void restart_match(App *app);
