/* The logo and the picture at the top of the menu. */
#pragma once

#include "client/screens/ui/ui.h"

/* Takes the next block of the layout. The ball flies in as `unfinished` falls from 1 to 0. */
void draw_masthead(Ui *ui, float unfinished);
