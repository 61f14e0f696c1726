/* The match screen's state, which its files share. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/match/invitation.h"
#include "client/screens/match/progress.h"

/* What lies over the court. */
typedef enum Card {
    CARD_NONE,
    CARD_MENU,
    CARD_READY,
    CARD_RESULT,
    CARD_CLOSE_ROOM, /* the question before a host leaves a room that has people in it */
} Card;

typedef struct MatchState {
    Effects effects;
    Progress progress;
    RenderState before; /* the frame before this one */
    RenderState ending; /* as the match ended, since an opponent may leave while the result shows */
    Micros began_us;
    Card opened; /* by the player; the game may show another */
    Card shown;
    Micros shown_since_us;
    SharedInvite shared;
} MatchState;
