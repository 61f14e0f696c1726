/* What lies behind the card after a first win over a rival, or a new best: a volley of balls that
 * burst from the centre spot, bounce between the walls, and leave their paths behind. */
#pragma once

#include "client/platform/canvas.h"

/* Covers the window. The paths are finished after four seconds. */
void draw_triumph(Canvas *canvas, Color winner, Color loser, float seconds);
