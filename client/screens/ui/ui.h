/* Immediate-mode widgets. A screen is one function that lists its nodes, draws itself and handles
 * at most one press. It runs once for each press, again while its layout settles, and once more for
 * the frame that is shown, so running it must have no effect unless it takes a press. */
#pragma once

#include "client/platform/controls.h"
#include "client/platform/sound.h"
#include "client/screens/ui/layout.h"
#include "client/screens/ui/node.h"
#include "client/screens/ui/notice.h"

/* Nothing that can be tapped is smaller than ROW_HEIGHT either way. */
enum { ROW_HEIGHT = CANVAS_TARGET, POSTED_LIMIT = 12 };

/* How long a node must have been on the screen before a press can have been meant for it. */
#define SEEN_AFTER_US (350 * MILLISECOND)

/* Where the player is on a page or a card. */
typedef struct Cursor {
    NodeKey focus;
    int order;      /* of that control among the others, in case it goes away */
    bool inherited; /* from a control that went away, and not chosen by the player */
    float scroll;
} Cursor;

/* Where the player is on a screen. It is kept while another screen covers that one. */
typedef struct UiPosition {
    NodeKey screen; /* differs for each screen that has been opened */
    NodeKey dialog; /* 0 for none */
    Cursor cursor;
    Cursor under_dialog;
} UiPosition;

/* A key, by its position, and a controller's button. It gives way to the player's own bindings. */
typedef struct Shortcut {
    SDL_Scancode key;
    SDL_GameControllerButton button;
} Shortcut;

/* A notice that waits for the page, card or court to find it a place. */
typedef struct Posted {
    Role role;
    char id[24];
    Notice notice;
} Posted;

typedef struct Ui {
    Canvas *canvas;
    Pen pen;
    Sound *sound;
    Controls *controls;
    const Language *language;
    float text_scale;
    bool mirrored; /* a screen reader may be reading the nodes, and can go beyond the view */

    NodeList lists[2];
    NodeList *nodes;                /* of the pass that is running */
    NodeList *shown;                /* of the frame that is on the screen */
    NodeKey targets[POINTER_LIMIT]; /* what the mouse and each finger last went down on */
    UiPosition position;
    bool reveal_focus; /* scroll to it once the layout has settled */
    bool tapped_focus; /* a finger put the focus where it is */

    /* The rest starts afresh with each pass. */
    Micros now;
    Press press; /* ACTION_NONE once a widget has taken it */
    Box bounds;  /* what a page or card may fill */
    Layout layout;
    Box view;          /* where new nodes can be seen */
    float view_scroll; /* how far that is scrolled */
    float overflow;    /* how far the screen can scroll */
    int parent;        /* of new nodes */
    Node *control;     /* the latest */
    NodeKey backdrop;  /* the dialog, or else the screen */
    NodeKey first_focus;
    char wanted_focus[64];
    Posted posted[POSTED_LIMIT];
    int posted_count;
    bool typing;       /* a text field is on the screen */
    Box field;         /* where that is */
    const char *title; /* of the screen, for the window; NULL for none */
} Ui;

/* `ui` starts as all zero. On failure, SDL_GetError has the cause. Close it either way. */
bool ui_open(Ui *ui, SDL_Window *window, Sound *sound, Controls *controls);
void ui_close(Ui *ui);
/* From 1 to 2. As with a browser's zoom, all but the court grows with the text. */
void ui_set_text_scale(Ui *ui, float scale);

/* Gives a pointer's press its target. Call it with every press, even one with no action.
 *
 * A press belongs to the node that was under it on the screen when it began, and only if that node
 * had been there long enough to be seen. Widgets never test where a press is, only whose it is. So
 * whatever appears under a resting thumb, or between the halves of a double click, is not pressed.
 */
void ui_aim(Ui *ui, Press *press, Micros now);
/* The node with that key has been on the screen long enough to be pressed. */
bool ui_has_been_seen(const Ui *ui, NodeKey key, Micros now);
/* The control on the screen with that text or id, once it can be pressed; otherwise NULL. */
const Node *ui_find_pressable(const Ui *ui, const char *name);

void ui_begin(Ui *ui, Press press, Micros now);
/* Moves the focus or scrolls, if the press is still there. True if the screen must run again before
 * it is shown, because something has moved. */
bool ui_end(Ui *ui);
/* The latest pass is what the player now sees. */
void ui_show(Ui *ui);
/* For another screen. */
void ui_set_position(Ui *ui, UiPosition position);

/* The window is a phone's, or as small. */
bool ui_is_small(const Ui *ui);
bool ui_by_touch(const Ui *ui);
bool ui_by_controller(const Ui *ui);

/* Adds a node that draws nothing itself. */
Node *ui_node(Ui *ui, Role role, const char *id, Box box, const char *text);
/* The same, and later nodes are its children until ui_end_node. */
Node *ui_begin_node(Ui *ui, Role role, const char *id, Box box, const char *text);
void ui_end_node(Ui *ui);
/* Begins a node that takes presses, and says whether it has the focus. End it with ui_end_node. */
bool ui_begin_control(Ui *ui, Role role, Takes takes, const char *id, Box box, const char *text);
/* Begins a node that takes the focus from the page beneath, and gives it back when it goes. */
Node *ui_begin_dialog(Ui *ui, const char *id);
/* Later nodes, and all that is drawn, are cut to this box. */
void ui_set_view(Ui *ui, Box view, float scroll);
/* Names the screen or card, and the window. */
void ui_set_title(Ui *ui, Text title);
/* Post notices before the page, card or court that shows them, the most important first. */
void ui_post(Ui *ui, Role role, const char *id, Notice notice);

/* Takes the press if it is this action. Only directions repeat. */
bool ui_take(Ui *ui, Action action);
bool ui_take_shortcut(Ui *ui, Shortcut shortcut);
/* Takes any key or button, or a click that is on no control. */
bool ui_take_any(Ui *ui);

/* Moves the focus to the control with that id, at the end of this pass. */
void ui_set_focus(Ui *ui, const char *id);

/* These are about the latest control. */
bool ui_focused(const Ui *ui);
/* A screen starts with the focus on it, instead of on its first control. */
void ui_focus_first(Ui *ui);
/* Shown at the foot of the page while it has the focus. */
void ui_help(Ui *ui, Text text);
/* It was clicked or tapped, or pressed while it has the focus. */
bool ui_chosen(Ui *ui);
/* Takes left or right: -1, 1 or 0. */
int ui_nudged(Ui *ui);
/* Takes a click or a drag along a track in it, and gives how far across that is, from 0 to 1. */
bool ui_dragged(Ui *ui, Box track, float *share);
