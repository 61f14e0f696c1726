/* The parts that screens are made of. Those that can be chosen return true when they are. */
#pragma once

#include "client/screens/ui.h"

/* A screen's heading, and its way back, which is true when taken. */
bool ui_page(Ui *ui, const char *title);
void ui_section(Ui *ui, float x, float y, const char *label);

/* A raised card in the middle of the screen. Returns the room inside it. */
Box ui_card(Ui *ui, float width, float height);
/* A card that fits a title and a paragraph, and leaves the row that it returns for buttons. */
Box ui_dialog(Ui *ui, const char *title, const char *text);

bool ui_button(Ui *ui, Box box, const char *label);
/* A button as wide as its label, which it takes from the left of `row`. */
bool ui_next_button(Ui *ui, Box *row, const char *label);

/* A line of a menu or a list, with an optional value at its right. */
bool ui_row(Ui *ui, Box box, const char *label, const char *value);
/* Returns -1 or 1 for the value before or after this one, or 0. */
int ui_choice(Ui *ui, Box box, const char *label, const char *value);
bool ui_toggle(Ui *ui, Box box, const char *label, bool *on);
/* From 0 to 100. */
bool ui_slider(Ui *ui, Box box, const char *label, int *percent);

/* Names the key or controller button for an action, and can be clicked. Moves `at` past itself. */
bool ui_hint(Ui *ui, SDL_FPoint *at, const char *key, const char *button, const char *label);
/* A word in a coloured frame. Returns its width. */
float ui_chip(Ui *ui, float x, float y, Align align, Color color, const char *label);
/* Text on a plate, centred, or nothing if it is empty. Returns the bottom of one above it. */
float ui_banner(Ui *ui, float bottom, Color color, const char *text);
