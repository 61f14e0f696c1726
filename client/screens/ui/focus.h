/* Moves the focus, and scrolls. Tab goes through the controls in reading order, and an arrow goes
 * to the nearest one that way, so keyboard, mouse and controller all reach everything. */
#pragma once

#include "client/screens/ui/ui.h"

#define FOCUS_TONE ((Tone){.hz = 660, .seconds = 0.04F, .gain = 0.12F})

/* At the end of a pass, with any press that no widget took. */
void focus_update(Ui *ui);
