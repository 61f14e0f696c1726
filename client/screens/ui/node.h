/* What a screen means, as a list of nodes in reading order. Each pass of a screen makes the list
 * afresh. Text is drawn from it, and the focus, presses and tests all find their way by it. */
#pragma once

#include "client/platform/text.h"
#include "shared/base/micros.h"

enum { NODE_LIMIT = 768, NODE_STRINGS_SIZE = 48 * 1024 };

/* Most have the name of the ARIA role that they stand for. */
typedef enum Role {
    ROLE_SCREEN, /* the first node, which holds all the others */
    ROLE_DIALOG,
    ROLE_GROUP,
    ROLE_HEADING,
    ROLE_TEXT,
    ROLE_IMAGE, /* its text describes it, or is empty if it is only decoration */
    ROLE_TABLE,
    ROLE_ROW,
    ROLE_COLUMN_HEADER,
    ROLE_CELL,
    ROLE_BUTTON,
    ROLE_SWITCH,
    ROLE_SLIDER,
    ROLE_CHOICE,
    ROLE_FIELD,
    ROLE_STATUS,  /* news whenever its text changes */
    ROLE_ALERT,   /* the same, but urgent */
    ROLE_TIMER,   /* news when its words change, but not as its numbers count down */
    ROLE_CAPTION, /* a drawn piece of its parent, whose text and value already say it */
} Role;

/* A node that takes only clicks has a key of its own, such as Esc. */
typedef enum Takes { TAKES_NOTHING, TAKES_CLICKS, TAKES_FOCUS } Takes;

/* A hash of a node's id and its parent's key, so it is the same from frame to frame, and differs
 * between two cards that each have a "back". 0 is no node. */
typedef uint64_t NodeKey;

typedef struct Node {
    const char *id; /* the same in every language; unique among its siblings */
    NodeKey key;
    int parent; /* its place in the list; -1 for the screen */
    Role role;
    Takes takes;
    const char *text, *value, *help; /* the list owns these, and none is NULL */
    bool on;                         /* a switch's state */
    int number;                      /* a slider's percentage, a row's place or a table's rows */

    Box box;      /* in the window, in layout units */
    Box view;     /* the part of the window in which it can be seen */
    float scroll; /* how far that view is scrolled */

    TextStyle style; /* its size is 0 unless this node's text is drawn */
    bool cut;        /* the drawn text ends in an ellipsis */

    /* Set when the list is shown. */
    Micros since_us; /* when it appeared where it is now */
    bool is_news;    /* a status, alert or timer that says what it did not in the frame before */
} Node;

typedef struct NodeList {
    Node nodes[NODE_LIMIT + 1]; /* the last takes whatever is added to a full list */
    int count;
    char strings[NODE_STRINGS_SIZE];
    size_t strings_used;
} NodeList;

void nodes_clear(NodeList *list);
/* Copies the id and the text. */
Node *nodes_add(NodeList *list, int parent, Role role, const char *id, const char *text);
/* A copy that lasts as long as the list's nodes. */
const char *nodes_keep(NodeList *list, const char *text);

/* Each gives NULL if there is none. */
const Node *nodes_find(const NodeList *list, NodeKey key);
const Node *nodes_find_id(const NodeList *list, const char *id);
/* What a press at that point lands on: a control, or else the dialog, or else the screen. */
const Node *nodes_at(const NodeList *list, SDL_FPoint point);

/* Sets each node's `since_us` and `is_news`, by comparing with the list that was shown before. */
void nodes_compare(NodeList *list, const NodeList *before, Micros now);
