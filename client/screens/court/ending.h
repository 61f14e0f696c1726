/* How the end of a match looks and sounds. A win, a loss and a triumph each have their own. */
#pragma once

#include "client/screens/court/characters.h"
#include "client/screens/ui/ui.h"

typedef enum Ending {
    ENDING_PLAIN, /* nobody won, or nobody at this screen played */
    ENDING_WIN,
    ENDING_LOSS,
    ENDING_TRIUMPH, /* a rival beaten for the first time, or a new best in Endless rally */
} Ending;

/* From the result alone, so never a triumph. */
Ending ending_of(const RenderState *render);

/* Covers the window, behind the result's card. It comes to rest after a few seconds, and is at rest
 * from the start with reduced motion. */
void draw_ending(Ui *ui, Ending ending, const RenderState *render, float seconds,
                 bool reduced_motion);
