/* The parts that screens are made of. Each takes the next place in the layout, unless it is given a
 * box. Those that can be chosen return true when they are. */
#pragma once

#include "client/screens/ui/ui.h"

/* An action, with the key and the controller's button that do it. */
typedef struct Hint {
    const char *key, *button, *label;
} Hint;

void ui_gap(Ui *ui, float height);
/* Also names the window. */
void ui_heading(Ui *ui, const char *title);
/* A label in capitals, over a group of rows. */
void ui_section(Ui *ui, const char *label);
/* A paragraph. An empty one takes no space. */
void ui_text(Ui *ui, float size, Color color, const char *text);
/* Shown at the foot of the page while the latest widget has the focus. The text is not copied. */
void ui_help(Ui *ui, const char *text);

/* Buttons run along a line, and wrap. */
bool ui_button(Ui *ui, const char *label);
bool ui_button_at(Ui *ui, Box box, const char *label);

/* A line of a menu or a list, with an optional value at its right. */
bool ui_row(Ui *ui, const char *label, const char *value);
/* Returns -1 or 1 for the value before or after this one, or 0. */
int ui_choice(Ui *ui, const char *label, const char *value);
bool ui_toggle(Ui *ui, const char *label, bool *on);
/* From 0 to 100. */
bool ui_slider(Ui *ui, const char *label, int *percent);

/* Hints run along a line as buttons do. They can be clicked, but never take the focus. By touch,
 * a hint is a plain button. */
bool ui_hint(Ui *ui, Hint hint);
bool ui_hint_at(Ui *ui, Box box, Hint hint);
float ui_hint_width(const Ui *ui, Hint hint);

/* A word in a coloured frame. Returns its width. */
float ui_chip(Ui *ui, float x, float y, Align align, Color color, const char *label);
/* Text on a plate, centred, or nothing if it is empty. Returns the bottom of one above it. */
float ui_banner(Ui *ui, float bottom, Color color, const char *text);
/* With the gap above it. */
float ui_banner_height(const Ui *ui, const char *text);
