/* A cup: heats in which everyone in a room plays at once, and then finals. docs/organising.md has
 * its rules. */
#pragma once

#include "shared/protocol/bits.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"

enum {
    CUP_FEWEST_PLAYERS = 3,
    CUP_MOST_PLAYERS = 128,
    CUP_SEMI_FINALS_FROM = 8, /* players. A smaller cup has only a final */
    CUP_DEFAULT_MINUTES = 12,
    CUP_MOST_MINUTES = 120,
    CUP_DEFAULT_POINTS = 5,

    /* A match's clock has this much for each point that it is played to. Then the leader wins. */
    CUP_SECONDS_PER_POINT = 30,
    CUP_OVERTIME_SECONDS = 20, /* for one more point, if the score is level */
    CUP_ABSENCE_SECONDS = 20,  /* in one match, after which the absent player forfeits it */
};

/* Saved as numbers, so it may only grow at its end. */
typedef enum CupStage {
    CUP_NONE,
    CUP_OPEN, /* people are arriving, and no match starts */
    CUP_HEATS,
    CUP_LAST_HEATS, /* time is up, and the matches in play are finishing */
    CUP_SEMI_FINALS,
    CUP_FINAL,
    CUP_PODIUM,
    CUP_STAGE_COUNT
} CupStage;

/* What happens when the cup's clock runs out. */
typedef enum CupClock {
    CUP_CLOCK_NONE,
    CUP_CLOCK_HEATS,    /* no more heats start */
    CUP_CLOCK_BREAK,    /* the semi-finals start, or the final does */
    CUP_CLOCK_FINALIST, /* an absent finalist gives way to the next */
    CUP_CLOCK_PODIUM,   /* the room goes back to what it was */
    CUP_CLOCK_COUNT
} CupClock;

/* What the owner chooses. Zero is the default for every field. */
typedef struct CupPlan {
    uint8_t minutes;  /* of heats */
    uint8_t points;   /* to win a match */
    uint8_t start_at; /* an open cup starts once this many players are in; 0 waits for the owner */
} CupPlan;

/* The cup's part of a RoomState, so every field is a byte. All zero when there is no cup. */
typedef struct CupState {
    uint8_t stage;      /* CupStage */
    uint8_t clock;      /* CupClock; Roster.cup_clock_ms has the time */
    uint8_t clock_mark; /* changes with that time, so that the roster is resent. Not sent */
    CupPlan plan;       /* with the defaults filled in */
} CupState;

/* How far someone has come. */
typedef enum CupRound { ROUND_HEATS, ROUND_SEMI_FINAL, ROUND_FINAL, ROUND_CHAMPION } CupRound;

typedef enum EntrantStatus {
    ENTRANT_FREE,    /* looking, and between matches */
    ENTRANT_PLAYING, /* in a match of the cup */
    ENTRANT_AWAY,    /* not looking or not heard from, and so skipped */
    ENTRANT_OUT,     /* sits out, or has left */
} EntrantStatus;

/* A row of DOCUMENT_STANDINGS. */
typedef struct CupRow {
    PersonId person;
    uint32_t court; /* of their match, with ENTRANT_PLAYING; otherwise 0 */
    uint32_t turn;  /* counts up as people enter the cup, and as they finish matches */
    int wins, losses;
    int points_won, points_lost;
    Name name;
    uint8_t number;   /* theirs in this cup, from 1 */
    uint8_t opponent; /* the number of whom they are playing or will play next, or 0 */
    uint8_t round;    /* CupRound */
    uint8_t status;   /* EntrantStatus */
    bool bot;
} CupRow;

static inline bool cup_row_has_played(const CupRow *row) {
    return row->wins + row->losses > 0;
}

/* Negative if `a` is placed above `b`. No two rows of one cup are equal. */
int cup_row_compare(const CupRow *a, const CupRow *b);

bool cup_plan_valid(CupPlan plan);
CupPlan cup_plan_resolve(CupPlan plan);

void cup_plan_fields(Bits *bits, CupPlan *plan);
void cup_state_fields(Bits *bits, CupState *state);
/* The RowFields of a CupRow. */
void cup_row_fields(Bits *bits, void *value);
