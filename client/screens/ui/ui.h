/* Immediate-mode widgets. A screen is one function that draws itself and handles at most one press;
 * it runs once for each press, and once more for the frame that is shown. Arrows move the focus to
 * the nearest widget that way, so keyboard, mouse and controller all reach everything. */
#pragma once

#include "client/platform/controls.h"
#include "client/platform/sound.h"
#include "client/screens/ui/layout.h"
#include "client/screens/ui/theme.h"

/* Nothing that can be tapped is smaller than ROW_HEIGHT either way. */
enum { WIDGET_LIMIT = 128, ROW_HEIGHT = CANVAS_TARGET };

typedef struct Widget {
    Box box;
    uint64_t id; /* a hash of its label, by which the focus follows it when others come or go */
} Widget;

/* Where the player is on a screen. It is kept while another screen covers that one. */
typedef struct UiPosition {
    int focus; /* widgets are numbered in the order in which they are drawn */
    float scroll;
} UiPosition;

/* A key, by its position, and a controller's button. It gives way to the player's own bindings. */
typedef struct Shortcut {
    SDL_Scancode key;
    SDL_GameControllerButton button;
} Shortcut;

typedef struct Ui {
    Canvas *canvas;
    Pen pen;
    Sound *sound;
    Controls *controls;

    Micros now;
    Press press; /* ACTION_NONE once a widget has taken it */
    Box bounds;  /* the whole window */
    Layout layout;
    UiPosition position;
    float overflow;    /* how far the screen can scroll */
    bool reveal_focus; /* scroll to it in the next pass */
    uint64_t focus_id; /* of the widget that had the focus in the pass before; 0 for none */
    int count;
    Widget widgets[WIDGET_LIMIT];
    bool typing;       /* a text field is on the screen */
    Box field;         /* where that is */
    const char *help;  /* about the widget that has the focus */
    const char *title; /* of the screen, for the window */
} Ui;

void ui_begin(Ui *ui, Press press, Micros now);
/* Moves the focus or scrolls, if the press is still there. True if the screen must run again before
 * it is shown, because something has moved. */
bool ui_end(Ui *ui);
/* For another screen or card. */
void ui_set_position(Ui *ui, UiPosition position);
void ui_set_focus(Ui *ui, int widget);

/* The window is a phone's, or as small. */
bool ui_is_small(const Ui *ui);
bool ui_by_touch(const Ui *ui);
bool ui_by_controller(const Ui *ui);

/* Takes the press if it is this action. Only directions repeat. */
bool ui_take(Ui *ui, Action action);
bool ui_take_shortcut(Ui *ui, Shortcut shortcut);
/* Takes any key, button or click. */
bool ui_take_any(Ui *ui);
/* Takes a click inside the box. */
bool ui_clicked(Ui *ui, Box box);
/* Takes a click or a drag inside the box, and gives how far across it is, from 0 to 1. */
bool ui_dragged(Ui *ui, Box box, float *share);

/* Adds a widget, and says whether it has the focus. */
bool ui_widget(Ui *ui, Box box, const char *label);
uint64_t ui_widget_id(const char *label);
/* The latest widget has the focus. */
bool ui_focused(const Ui *ui);
/* The latest widget was pressed or clicked. */
bool ui_chosen(Ui *ui);
/* Takes left or right on the latest widget: -1, 1 or 0. */
int ui_nudged(Ui *ui);
/* For a list too long to draw whole, which shows `visible` of `count` rows from `*first` on. Call
 * it before drawing them. */
void ui_scroll(Ui *ui, Box list, size_t *first, size_t count, size_t visible);
