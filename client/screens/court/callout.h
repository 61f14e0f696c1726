/* The words on the floor of the court: a new best, a lesson, a rival's introduction, match point.
 */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/ui.h"

/* Either side could win with the next point. In Endless rally, it is the last life. */
bool at_match_point(const RenderState *render);
/* Gold if the match is there to be won, and red if the player must save it. */
Color stakes_color(const RenderState *render);

/* The one that matters most in this frame, with its opacity in its colour. The heading is empty if
 * there is none. */
Callout callout_now(const RenderState *render, const Effects *effects);
/* Its box in the layout view: below the ring, or higher if the notices would cover it there. */
Box callout_place(const Ui *ui, const Callout *callout, float zoom, float notices_top);
void draw_callout(Ui *ui, const Callout *callout, float zoom, Box place);
