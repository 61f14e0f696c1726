/* What is written around the court during a live match. */
#pragma once

#include "client/screens/match/invitation.h"

/* Who is watching, and the state of the link. */
void hud_footer(App *app);
/* The notices and hints that show while no card does. True if the player clicks for the menu. */
bool hud_notices(App *app, const SharedInvite *shared);
