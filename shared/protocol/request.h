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
    REQUEST_KIND_COUNT
} RequestKind;

typedef struct Request {
    RequestKind kind;
    Phrase phrase;     /* REQUEST_SAY */
    Name name;         /* REQUEST_RENAME */
    Rules rules;       /* REQUEST_RULES */
    Rotation rotation; /* REQUEST_RULES */
    uint32_t person;   /* REQUEST_REMOVE: a RoomPerson's id */
} Request;

/* Both ends check this. Every kind but REQUEST_RENAME needs a row in NEEDS; a missing row reads as
 * MAY_PAUSE. */
static inline bool request_allowed(RequestKind kind, const bool may[PERMISSION_COUNT]) {
    static const Permission NEEDS[REQUEST_KIND_COUNT] = {[REQUEST_END_MATCH] = MAY_END_MATCH,
                                                         [REQUEST_PLAY_ON] = MAY_PLAY_ON,
                                                         [REQUEST_PLAY] = MAY_PLAY,
                                                         [REQUEST_SIT_OUT] = MAY_SIT_OUT,
                                                         [REQUEST_TIME_OUT] = MAY_TIME_OUT,
                                                         [REQUEST_SAY] = MAY_SAY,
                                                         [REQUEST_RULES] = MAY_SET_RULES,
                                                         [REQUEST_REMOVE] = MAY_REMOVE,
                                                         [REQUEST_NEW_INVITE] = MAY_CHANGE_INVITE};
    return kind == REQUEST_RENAME || (kind != REQUEST_NONE && may[NEEDS[kind]]);
}
