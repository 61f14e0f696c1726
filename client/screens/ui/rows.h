/* The lines of a menu or a form. Each has a label at its left and a value at its right, or under
 * the label where the two do not fit side by side. */
#pragma once

#include "client/screens/ui/label.h"

/* The value may be empty. */
bool ui_row(Ui *ui, const char *id, Text label, Text value);
/* Returns -1 or 1 for the value before or after this one, or 0. */
int ui_choice(Ui *ui, const char *id, Text label, Text value);
bool ui_toggle(Ui *ui, const char *id, Text label, bool *on);
/* From 0 to 100. */
bool ui_slider(Ui *ui, const char *id, Text label, int *percent);

/* Begins a group with that label, and returns a box up to `width` wide for its controls. End it
 * with ui_end_node. */
Box ui_begin_labelled(Ui *ui, const char *id, Text label, float width);
/* Begins a control that looks like a row, for the caller to fill. Returns the box inside it. */
Box ui_begin_row(Ui *ui, Role role, const char *id, Box box, const char *text);
/* From the edge of a row or a panel to its text. */
float ui_indent(const Ui *ui);
