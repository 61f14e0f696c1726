/* What is written around the court during a live match. */
#pragma once

#include "client/screens/match/state.h"

/* Posts the notices and phrases. Fewer of them matter over a card. */
void hud_post_notices(App *app, const MatchState *match);
/* A phone has no Esc key. True if the player taps the button that takes its place. */
bool hud_menu_button(Ui *ui);
/* Who is next or watching, the state of the connection, and the keys during a countdown. True if
 * the player clicks for the menu. */
bool hud_footer(App *app);
