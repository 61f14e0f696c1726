/* The match screen's state, which its files share. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/court/guide.h"
#include "client/screens/match/big_screen.h"
#include "client/screens/match/progress.h"
#include "client/screens/match/shared_invite.h"

/* What lies over the court. */
typedef enum Card {
    CARD_NONE,
    CARD_MENU,
    CARD_PROMPT,
    CARD_RESULT,
    CARD_INVITE,
    CARD_ROOM,
    CARD_PHRASES,
    CARD_CONFIRM,
    CARD_CUP,
    CARD_CUP_PLAN,
    CARD_CUP_END,
    CARD_COUNT
} Card;

typedef enum Confirmation {
    CONFIRM_CLOSE_ROOM,
    CONFIRM_SIT_OUT,
    CONFIRM_REMOVE,
    CONFIRM_NEW_INVITE,
} Confirmation;

typedef struct MatchState {
    Effects effects;
    Guide guide;
    Progress progress;
    RenderState before; /* the frame before this one */
    RenderState ending; /* as the match ended, since an opponent may leave while the result shows */
    Micros began_us;
    Micros connected_us; /* the latest frame in which the connection was not lost */
    bool covered;        /* by another screen, in the frame before */
    bool on_fallback;    /* the player has been told that the link is a WebSocket */
    Card opened;         /* by the player; the game may show another */
    Card shown;
    Micros shown_since_us;
    Confirmation confirming;
    RoomPerson person; /* CONFIRM_REMOVE */
    CupPlan cup_plan;  /* CARD_CUP_PLAN */
    SharedInvite shared;
    BigScreen big;
    Micros redial_us; /* when a big screen that has lost its room tries again; 0 for never */
} MatchState;

static inline float seconds_lost(const MatchState *match) {
    return seconds_between(match->connected_us, match->before.time_us);
}
