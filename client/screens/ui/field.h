/* A text field, and a keyboard on the screen for a player with a controller. */
#pragma once

#include "client/screens/ui/editor.h"
#include "client/screens/ui/widgets.h"

/* A screen has one field at most, and typing goes to it from anywhere. True on Enter, or on a
 * controller's A. */
bool ui_field(Ui *ui, Box box, Editor *editor, const char *placeholder);
void ui_keyboard(Ui *ui, Editor *editor, bool *shifted);
