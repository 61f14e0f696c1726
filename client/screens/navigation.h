/* Names each screen and what it needs in order to open. Screens reach each other only through
 * destinations, so that none includes or calls another. They form a stack, with the menu at the
 * bottom.
 */
#pragma once

#include "client/platform/paddle_input.h"
#include "client/screens/ui/editor.h"
#include "client/storage/player_url.h"
#include "client/storage/replay.h"
#include "client/visit/visit.h"

typedef enum ScreenId {
    SCREEN_NONE,
    SCREEN_MENU,
    SCREEN_MORE,
    SCREEN_SETTINGS,
    SCREEN_LANGUAGES,
    SCREEN_LESSON,
    SCREEN_MOVE,
    SCREEN_BRING_PLAYER, /* `link_fault`, and `moving` if there is none */
    SCREEN_TWO_PLAYERS,
    SCREEN_RULES, /* `request.two_players`, if they are for two at this machine */
    SCREEN_JOIN,  /* `request.mode`: JOIN_CREATE to open a private room on the server that is chosen
                   */
    SCREEN_SERVER,     /* `request.server` */
    SCREEN_ASK,        /* `question` */
    SCREEN_ARRIVAL,    /* `request`, for a room's link */
    SCREEN_MATCH,      /* `request`, and `sources` for two players */
    SCREEN_PROBLEM,    /* `failure`, and the `request` that met it */
    SCREEN_HELD_SEAT,  /* `seat`, and the `request` that takes it back */
    SCREEN_UNFINISHED, /* the `request` that takes the match up again */
    SCREEN_TABLE,      /* over a match in a private room */
    SCREEN_RIVALS,
    SCREEN_RECORDS,
    SCREEN_REPLAYS,
    SCREEN_VIEWER, /* `replay`, which it then owns; one that has been sought plays only that point
                    */
    SCREEN_COUNT
} ScreenId;

typedef enum Question {
    QUESTION_NAME,
    QUESTION_PUBLIC_ADDRESS,
    QUESTION_PLAYER_URL,
    QUESTION_ADDRESS,  /* edits `editor`, which belongs to the screen beneath */
    QUESTION_CODE,     /* completes `request` */
    QUESTION_PASSWORD, /* completes `request` */
} Question;

typedef struct Destination {
    ScreenId screen;
    VisitRequest request;
    Failure failure;
    HeldSeat seat;
    MovingPlayer moving;
    PlayerUrlFault url_fault;
    Question question;
    Source sources[2];
    Editor *editor;
    Replay *replay;
} Destination;

enum { SCREEN_DEPTH_LIMIT = 8 };

/* The stack of screens, and the change to make once the running screen has returned.
 *
 * A change is relative to the screen that asks for it, and not to the top of the stack. So when two
 * screens ask for changes in one frame, or one asks twice, nothing beneath them closes. */
typedef struct Navigation {
    ScreenId stack[SCREEN_DEPTH_LIMIT];
    int depth;
    int caller;       /* the place in the stack of the screen that is running, or else of the top */
    int kept;         /* how many of them stay open */
    Destination next; /* opens on top of those; SCREEN_NONE for none */
} Navigation;

/* Each closes any screens above the caller, and the last two close the caller too. */
void navigation_push(Navigation *navigation, const Destination *destination);
void navigation_pop(Navigation *navigation);
void navigation_replace(Navigation *navigation, const Destination *destination);
/* Closes every screen above that one, if it is open. */
void navigation_return_to(Navigation *navigation, ScreenId screen);
ScreenId navigation_top(const Navigation *navigation);
