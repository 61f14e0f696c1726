/* What the pause menu adds for a game on this machine alone: starting again, and the level. */
#pragma once

#include "client/screens/app.h"

/* A new level is saved, and applies from the next start. */
void restart_buttons(App *app);
