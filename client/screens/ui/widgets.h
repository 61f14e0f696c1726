/* The parts that screens are made of. Each takes the next place in the layout, unless it is given a
 * box, and grows to hold its text. Those that can be chosen return true when they are.
 *
 * An id names what a widget does, and is the same in every language. No two controls of a screen
 * share one. A control whose meaning changes, as from "play" to "sit-out", changes its id too. */
#pragma once

#include "client/screens/ui/label.h"

void ui_gap(Ui *ui, float height);
/* Also names the window. */
void ui_heading(Ui *ui, Text title);
/* A paragraph. An empty one takes no space. */
void ui_text(Ui *ui, const char *id, float size, Color color, Text text);
/* The same in any role and style. A status, alert or timer is announced when it changes. */
void ui_paragraph(Ui *ui, Role role, const char *id, TextStyle style, Text text);
/* A paragraph of small print, in one of those roles. */
void ui_notice(Ui *ui, Role role, const char *id, Notice notice);

/* Buttons run along a line, and wrap. */
bool ui_button(Ui *ui, const char *id, Text label);
bool ui_button_at(Ui *ui, const char *id, Box box, Text label);
/* What ui_button would give it. */
float ui_button_width(const Ui *ui, Text label);

/* An action, with the key and the controller's button that do it. */
typedef struct Hint {
    const char *id;
    Text key, button, label;
} Hint;

/* Esc or B. */
Hint ui_back_hint(const Ui *ui);
/* Hints run along a line as buttons do. They can be clicked, but never take the focus. By touch,
 * a hint is a plain button. */
bool ui_hint(Ui *ui, const Hint *hint);
bool ui_hint_at(Ui *ui, Box box, const Hint *hint);
/* A hint that only tells, and cannot be clicked. */
void ui_legend_at(Ui *ui, Box box, const Hint *hint);
float ui_hint_width(const Ui *ui, const Hint *hint);

/* Text on a rounded plate, for a posted notice. */
typedef struct Banner {
    const Posted *posted;
    Label label;
    SDL_FPoint size; /* of the plate */
} Banner;

/* `scale` is of the usual size. The plate is no larger than `most`, unless one line is. */
Banner banner_measure(const Ui *ui, const Posted *posted, float scale, SDL_FPoint most);
void ui_banner(Ui *ui, const Banner *banner, SDL_FPoint corner);
