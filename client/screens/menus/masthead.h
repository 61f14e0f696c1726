/* The top of the menu: the logo, the player's rating, and the next rival. */
#pragma once

#include "client/screens/ui/ui.h"
#include "client/storage/records.h"

/* Takes the next block of the layout. The ball flies in as `unfinished` falls from 1 to 0. True if
 * the player clicks the rival. */
bool draw_masthead(Ui *ui, const Records *records, float unfinished);
