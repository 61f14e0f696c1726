/* The part of a RoomView that describes the room's cup. */
#pragma once

#include "shared/protocol/cup.h"

typedef struct CupView {
    CupStage stage;
    CupPlan plan;
    CupClock clock;
    int seconds; /* left on that clock, and at least 1; 0 with CUP_CLOCK_NONE */

    /* Best first, so a row's place is its index plus one. The rows arrive apart from the stage, and
     * may be a moment behind it. */
    int count;
    CupRow standings[CUP_MOST_PLAYERS];
    int own_place; /* 0 if this player has no row */
} CupView;

/* Each of these may be NULL. */

static inline const CupRow *cup_view_own(const CupView *cup) {
    return cup->own_place > 0 ? &cup->standings[cup->own_place - 1] : NULL;
}

/* Whom that person is playing, or will play next. `row` may be NULL. */
static inline const CupRow *cup_view_opponent(const CupView *cup, const CupRow *row) {
    for (int i = 0; row != NULL && i < cup->count; i++) {
        if (cup->standings[i].number == row->opponent) {
            return &cup->standings[i];
        }
    }
    return NULL;
}

static inline const CupRow *cup_view_champion(const CupView *cup) {
    return cup->count > 0 && cup->standings[0].round == ROUND_CHAMPION ? &cup->standings[0] : NULL;
}
