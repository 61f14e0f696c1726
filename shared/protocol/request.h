/* What a client asks of its room. A request is repeated in every input until the server counts it
 * as done, so each takes effect once, and in order. The server ignores one that is not allowed. */
#pragma once

#include "shared/game/rules.h"
#include "shared/protocol/people.h"
#include "shared/protocol/room_state.h"

typedef enum RequestKind {
    REQUEST_NONE,
    REQUEST_END_MATCH, /* the absent opponent forfeits */
    REQUEST_PLAY_ON,   /* for points, against the absent opponent's stand-in */
    REQUEST_PLAY,      /* join the queue */
    REQUEST_SIT_OUT,   /* leave the seat or the queue, and watch */
    REQUEST_TIME_OUT,  /* call one, or agree that the opponent's may run on */
    REQUEST_SAY,
    REQUEST_RENAME,
    REQUEST_RULES, /* from the next match on */
    REQUEST_REMOVE,
    REQUEST_NEW_INVITE,
    REQUEST_CHOOSE_COURT,   /* to watch, in a room that has several */
    REQUEST_REMOVE_OWN_ROW, /* from the table, as are the next three */
    REQUEST_REMOVE_ROW,
    REQUEST_MERGE_ROWS,
    REQUEST_NEW_SEASON,
    REQUEST_OPEN_CUP,  /* stops all play while people arrive, or changes an open cup's plan */
    REQUEST_START_CUP, /* with too few players, it starts as soon as there are enough */
    REQUEST_END_HEATS, /* as if time were up */
    REQUEST_END_CUP,   /* the leader is champion, unless no match has been finished */
    REQUEST_KIND_COUNT
} RequestKind;

typedef struct Request {
    RequestKind kind;
    Phrase phrase;     /* REQUEST_SAY */
    Name name;         /* REQUEST_RENAME */
    Rules rules;       /* REQUEST_RULES */
    Rotation rotation; /* REQUEST_RULES */
    uint32_t person;   /* REQUEST_REMOVE: a RoomPerson's id */
    uint32_t court;    /* REQUEST_CHOOSE_COURT: a RoomPerson's court */
    PersonId rows[2];  /* REQUEST_MERGE_ROWS; REQUEST_REMOVE_ROW has the first only */
    CupPlan cup;       /* REQUEST_OPEN_CUP and REQUEST_START_CUP */
} Request;

/* Both ends check this. With no default case, the compiler reports a kind that is left out. */
static inline bool request_allowed(RequestKind kind, const bool may[PERMISSION_COUNT]) {
    switch (kind) {
    case REQUEST_END_MATCH:
        return may[MAY_END_MATCH];
    case REQUEST_PLAY_ON:
        return may[MAY_PLAY_ON];
    case REQUEST_PLAY:
        return may[MAY_PLAY];
    case REQUEST_SIT_OUT:
        return may[MAY_SIT_OUT];
    case REQUEST_TIME_OUT:
        return may[MAY_TIME_OUT];
    case REQUEST_SAY:
        return may[MAY_SAY];
    case REQUEST_RULES:
        return may[MAY_SET_RULES];
    case REQUEST_REMOVE:
        return may[MAY_REMOVE];
    case REQUEST_NEW_INVITE:
        return may[MAY_CHANGE_INVITE];
    case REQUEST_CHOOSE_COURT:
        return may[MAY_CHOOSE_COURT];
    case REQUEST_REMOVE_ROW:
    case REQUEST_MERGE_ROWS:
    case REQUEST_NEW_SEASON:
        return may[MAY_EDIT_TABLE];
    case REQUEST_OPEN_CUP:
    case REQUEST_START_CUP:
        return may[MAY_START_CUP];
    case REQUEST_END_HEATS:
        return may[MAY_END_HEATS];
    case REQUEST_END_CUP:
        return may[MAY_END_CUP];
    case REQUEST_REMOVE_OWN_ROW:
    case REQUEST_RENAME:
        return true;
    case REQUEST_NONE:
    case REQUEST_KIND_COUNT:
        break;
    }
    return false;
}
