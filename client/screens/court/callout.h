/* The words on the floor of the court: a new best, a lesson, a rival's introduction, match point.
 */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/ui.h"

/* Either side could win with the next point. In Endless rally, it is the last life. */
bool at_match_point(const RenderState *render);
/* Gold if the match is there to be won, and red if the player must save it. */
Color stakes_color(const RenderState *render);

/* The one that matters most in this frame, as near the ring as there is room. */
void draw_callout(Ui *ui, const RenderState *render, const Effects *effects);
