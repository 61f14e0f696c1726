/* What is written around the court during a live match. */
#pragma once

#include "client/screens/app.h"

/* Who is next or watching, and the state of the link. */
void hud_footer(App *app);
/* The notices, phrases and hints that show while no card does. Draw the ball after them. True if
 * the player clicks for the menu. */
bool hud_notices(App *app);
/* How far up the window those reach, in layout units. */
float hud_notices_top(const App *app);
/* Those that still matter while a card shows, at the top of the window. */
void hud_notices_over_card(App *app);
