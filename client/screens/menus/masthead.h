/* The top of the menu: the logo, and the next rival. */
#pragma once

#include "client/screens/ui/ui.h"
#include "client/storage/records.h"

/* Takes the next block of the layout, and draws the logo in it. Returns the space that is left for
 * the rival, which is empty in a narrow window. */
Box draw_masthead(Ui *ui);
/* The ball flies in as `unfinished` falls from 1 to 0. True if the player chooses the rival. */
bool rival_button(Ui *ui, Box box, const Records *records, float unfinished);
