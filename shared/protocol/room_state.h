/* What the server tells one client about its room and its own place in it. */
#pragma once

#include "shared/game/rules.h"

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
    PERMISSION_COUNT
} Permission;

/* Every field is a byte, so that memcmp finds a change. Arrays of two go by Side. */
typedef struct RoomState {
    uint8_t visit;    /* changes when the client is moved to another room */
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
    bool has_timer; /* Roster.timer_ms */
} RoomState;
