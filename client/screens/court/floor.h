/* Finds room for words on the floor of the court. They keep clear of the paddles' lanes, and of all
 * that was placed before them, so whatever matters most is placed first. Boxes are in layout units.
 */
#pragma once

#include "client/screens/ui/widgets.h"

/* Layout units to a court unit. */
float court_zoom(const Canvas *canvas);
/* The strip in which that side's paddle moves. */
Box paddle_lane(const Canvas *canvas, Side side);
/* The window between the two lanes. */
Box floor_area(const Ui *ui);
/* Multiplies the sizes of text on the court. It is 1, unless the player's large text would not fit
 * on so small a court. */
float floor_scale(const Ui *ui);

/* Something has been placed in that box. */
bool floor_is_taken(const Ui *ui, Box box);
/* It is not taken, and is in the window and in neither lane. */
bool floor_is_clear(const Ui *ui, Box box);
/* Slides the box up (-1) or down (1) until it is clear. False if it leaves the window first. */
bool floor_slide(const Ui *ui, Box *box, float way);
/* Places a label if the floor is clear there, and says whether it was. */
bool floor_label(Ui *ui, Role role, const char *id, const Label *label, Box box);
/* Places a posted notice as low as there is room. The first one shrinks to fit, if it must. */
void floor_notice(Ui *ui, int index);
