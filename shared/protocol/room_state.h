/* What the server tells one client about its room and its own place in it. */
#pragma once

#include "shared/game/rules.h"
#include "shared/protocol/cup.h"

#include <stdbool.h>

enum { TIME_OUTS_PER_MATCH = 2 };

typedef enum Occupant { OCCUPANT_COMPUTER, OCCUPANT_PLAYER, OCCUPANT_STAND_IN } Occupant;

typedef enum RoomKind { ROOM_QUICK, ROOM_SOLO, ROOM_PRIVATE } RoomKind;

typedef enum RoomPhase {
    ROOM_IDLE,    /* before a match */
    ROOM_WARM_UP, /* one player and the computer, unscored */
    ROOM_MATCH,
    ROOM_TIME_OUT,
    ROOM_RESULT,
} RoomPhase;

/* Who gives up a seat after a series, when someone is in the queue. */
typedef enum Rotation {
    ROTATION_WINNER_STAYS,
    ROTATION_TAKE_TURNS, /* whoever has been seated longer */
} Rotation;

/* What a client may do at this moment. */
typedef enum Permission {
    MAY_PAUSE,
    MAY_END_MATCH,
    MAY_PLAY_ON,
    MAY_PLAY,
    MAY_SIT_OUT,
    MAY_TIME_OUT,
    MAY_SAY,
    MAY_SET_RULES,
    MAY_REMOVE,
    MAY_CHANGE_INVITE,
    MAY_CHOOSE_COURT,
    MAY_START_CUP,
    MAY_END_HEATS,
    MAY_END_CUP,
    MAY_EDIT_TABLE,
    PERMISSION_COUNT
} Permission;

typedef enum Presence {
    PRESENCE_HERE,
    PRESENCE_AWAY, /* connected, and not looking */
    PRESENCE_GONE, /* not heard from */
} Presence;

/* What a countdown leads to, if it runs out. */
typedef enum CountdownKind {
    COUNTDOWN_NONE,
    /* A seat's. */
    COUNTDOWN_ANSWER,   /* the player must press a key, or lose the seat */
    COUNTDOWN_RETURN,   /* the player must come back, or lose the seat */
    COUNTDOWN_UNSCORED, /* the player must come back, or the stand-in plays for points */
    /* The court's. */
    COUNTDOWN_TIME_OUT, /* play goes on */
    COUNTDOWN_CALL,     /* the next in the queue must take the seat, or be passed over */
    COUNTDOWN_MATCH,    /* in a cup: whoever leads wins */
    COUNTDOWN_OVERTIME, /* the next point wins. With none, a heat is drawn, and a match of the
                         * finals goes to the left seat, whose player was placed higher */
    COUNTDOWN_KIND_COUNT
} CountdownKind;

/* What happened to a player while they were not looking. */
typedef enum Missed {
    MISSED_NOTHING,
    MISSED_TURN,       /* their turn came and went. They are still first in the queue */
    MISSED_PLAYED_ON,  /* their stand-in played for points */
    MISSED_COUNTDOWN,  /* it ran out, and they lost the seat */
    MISSED_WAIT_ENDED, /* the opponent stopped waiting, and they lost the seat */
    MISSED_OPPONENT_LEFT,
    MISSED_FINALS, /* their place in a cup's finals went to the next */
    MISSED_COUNT
} Missed;

/* Every field is a byte, so that memcmp finds a change. Arrays of two go by Side. */
typedef struct RoomState {
    uint8_t court_changes; /* counts this client's moves to another court */
    uint8_t revision; /* changes with a seat's name or the invite, so that the roster is resent */
    uint8_t requests_done; /* counts this client's requests, and so acknowledges them */
    uint8_t kind;          /* RoomKind */
    uint8_t phase;         /* RoomPhase */
    uint8_t own;           /* Side */
    uint8_t occupant[2];
    uint8_t epoch[2];
    bool wants_rematch[2];
    uint8_t level;
    uint8_t rating_steps; /* of the computer's own seat, in RATING_STEPs above RATING_MIN */
    uint8_t prompt;
    bool may[PERMISSION_COUNT];
    bool waiting;  /* for the computer to finish its point in this client's seat */
    bool seeking;  /* quick match is looking for an opponent */
    bool draining; /* the server is about to stop */
    bool frozen;   /* the match stands still; only for those who watch it */

    bool two_players; /* the left seat's client plays both seats */
    Rules rules, next_rules;
    uint8_t rotation;
    uint8_t series[2];       /* matches won in this series */
    uint8_t tally[2];        /* matches won since these two met */
    bool leaving[2];         /* this seat goes to the next in the queue */
    bool forfeited[2];       /* in ROOM_RESULT */
    bool computer_played[2]; /* a scored point of this match, in ROOM_RESULT */
    bool time_out[2];        /* has called one for the end of this point, or is holding one */
    uint8_t time_outs_left;
    uint8_t presence[2];
    uint8_t match_mark; /* the low byte of the match's id, by which its result is recognised */

    /* By Side, and then the court's own. Roster.countdown_ms has the times. */
    uint8_t countdowns[3];      /* CountdownKind */
    uint8_t countdown_marks[3]; /* changes with the time, so that the roster is resent. Not sent */
    uint8_t missed;
    bool keeps_place; /* this client's place outlasts SEAT_HOLD_SECONDS */
    bool owner_away;  /* the room's owner is not there, or not looking */

    CupState cup;
    bool table_lasts; /* the room's table is being kept on a disk */
} RoomState;
