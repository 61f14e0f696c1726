/* A text field, and a keyboard on the screen for players who have none at hand. */
#pragma once

#include "client/screens/editor.h"
#include "client/screens/widgets.h"

/* A screen has one field at most, and typing goes to it from anywhere. True on Enter, or on a
 * controller's A. */
bool ui_field(Ui *ui, Box box, Editor *editor, const char *placeholder);
void ui_keyboard(Ui *ui, Box box, Editor *editor, bool *shifted);
