/* Immediate-mode widgets. A screen is one function that draws itself and handles at most one press;
 * it runs once for each press, and once more for the frame that is shown. Arrows move the focus to
 * the nearest widget that way, so keyboard, mouse and controller all reach everything. */
#pragma once

#include "client/platform/controls.h"
#include "client/platform/sound.h"
#include "client/screens/theme.h"

enum { WIDGET_LIMIT = 64, ROW_HEIGHT = 54, BUTTON_HEIGHT = 54 };

typedef struct Ui {
    Canvas *canvas;
    Pen pen;
    Sound *sound;
    Controls *controls;

    Micros now;
    Press press; /* ACTION_NONE once a widget has taken it */
    int focus;   /* widgets are numbered in the order in which they are drawn */
    int count;
    Box boxes[WIDGET_LIMIT];
    bool typing;       /* a text field is on the screen */
    const char *title; /* of the screen, for the window */
} Ui;

void ui_begin(Ui *ui, Press press, Micros now);
/* Moves the focus, if the press is still there. */
void ui_end(Ui *ui);

/* Takes the press if it is this action. Only directions repeat. */
bool ui_take(Ui *ui, Action action);
/* Takes any key, button or click. */
bool ui_take_any(Ui *ui);
/* Takes a click inside the box. */
bool ui_clicked(Ui *ui, Box box);
/* Takes a click or a drag inside the box, and gives how far across it is, from 0 to 1. */
bool ui_dragged(Ui *ui, Box box, float *share);

/* Adds a widget, and says whether it has the focus. */
bool ui_widget(Ui *ui, Box box);
/* The latest widget has the focus. */
bool ui_focused(const Ui *ui);
/* The latest widget was pressed or clicked. */
bool ui_chosen(Ui *ui);
/* Takes left or right on the latest widget: -1, 1 or 0. */
int ui_nudged(Ui *ui);
/* Call before drawing a list that shows `visible` of `count` rows, from `*first` on. */
void ui_scroll(Ui *ui, Box list, size_t *first, size_t count, size_t visible);
