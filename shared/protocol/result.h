/* How a match ended, as the server counted it. */
#pragma once

#include "shared/game/score.h"
#include "shared/protocol/bits.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"

enum { POINTS_ORDERED = 256 };

/* Who won each point, one bit each. Points after the first POINTS_ORDERED are left out. */
typedef struct PointOrder {
    uint8_t bits[POINTS_ORDERED / 8];
    /* The order begins after this many points. It is 0 unless the match was under way when its
     * server was upgraded from a release that kept no order, or was taken up again at a score. */
    uint8_t unknown;
} PointOrder;

/* `point` counts from 0, and is below POINTS_ORDERED. */
static inline Side point_order_winner(const PointOrder *order, int point) {
    return (order->bits[point / 8] >> point % 8 & 1) != 0 ? SIDE_RIGHT : SIDE_LEFT;
}

static inline void point_order_set(PointOrder *order, int point, Side winner) {
    if (point < POINTS_ORDERED && winner == SIDE_RIGHT) {
        order->bits[point / 8] |= (uint8_t)(1 << point % 8);
    }
}

/* Arrays of two go by Side. */
typedef struct MatchResult {
    /* Drawn when the match begins, and never 0. A match that ends a second time, because the
     * server lost its first ending in a crash, has the same id. */
    uint64_t id;
    PersonId people[2]; /* who began the match; 0 for the computer */
    Name names[2];      /* empty for the computer */
    bool bots[2];
    int points[2];
    Side winner;
    bool forfeit;            /* by the other side */
    bool computer_played[2]; /* a scored point in that seat */
    bool series_over;        /* this match decided its series, which may be of one match */
    bool even_paddles;       /* of one size, so that the match may be rated */
    Level level;             /* of the computer; unset in a match between two people */
    /* The computer's mean rating, if it played every point in its own seat and no stand-in played.
     * Otherwise 0. */
    int computer_rating;
    int longest_rally;
    PointOrder order;
} MatchResult;

/* A result, as one client is told it. */
typedef struct PlayerResult {
    MatchResult result;
    /* The seat in which this person began the match, which makes it one for their records.
     * SIDE_NONE if it is only for their screen. */
    Side own;
    bool missed; /* they were not looking at it when it ended */
} PlayerResult;

void player_result_fields(Bits *bits, PlayerResult *told);
