/* Each rival's own floor, which takes the place of the grid.
 *
 * A floor must never compete with the ball. So it is dim, it holds still, and nothing on it is a
 * spot of the ball's size. Holding still also means that it is repainted only where the ball or a
 * paddle has just been. */
#pragma once

#include "client/screens/court/characters.h"

/* In the court view. `beyond` is how far the window runs on past each end of the court. */
void draw_rival_floor(Canvas *canvas, Level rival, float beyond);
