/* A text field, and a keyboard on the screen for a player with a controller. */
#pragma once

#include "client/screens/ui/editor.h"
#include "client/screens/ui/widgets.h"

/* A screen has one field at most, and typing goes to it from anywhere. True on Enter, or on a
 * controller's A. The label is not drawn, so put the same words above it. */
bool ui_field(Ui *ui, const char *id, Box box, Editor *editor, Text label);
/* The id of the keyboard's first key. */
#define KEYBOARD_FIRST_KEY "key.0"
void ui_keyboard(Ui *ui, Editor *editor, bool *shifted);
