/* The part of a frame that describes the room: who is there, the series, and what this player may
 * ask for. A replay has none of it. */
#pragma once

#include "shared/base/micros.h"
#include "shared/protocol/request.h"

#include <stddef.h>

typedef struct RoomView {
    RoomKind kind;
    RoomPhase phase;            /* the server's; RenderState.phase follows the ball on screen */
    bool may[PERMISSION_COUNT]; /* see request_allowed */
    Rules next_rules;           /* differs from RenderState.rules until the next match begins */
    Rotation rotation;

    /* By Side. */
    int series[2];           /* matches won in this series */
    int tally[2];            /* matches won since these two met */
    bool leaving[2];         /* this seat goes to the next in the queue */
    bool forfeited[2];       /* in PHASE_OVER */
    bool computer_played[2]; /* a scored point in that seat; in PHASE_OVER */
    bool time_out[2];        /* has called one for the end of this point, or is holding one */
    Side series_winner;      /* in PHASE_OVER, once the series is decided; otherwise SIDE_NONE */
    int time_outs_left;      /* this player's */

    /* Left of a time-out, of this spectator's turn to answer, or of the wait for an absent player.
     * 0 when nothing is being timed. */
    int timer_s;

    /* Each person's `phrase` is PHRASE_NONE except for a few seconds after they have said it. In a
     * quick match only the players are listed. */
    int people_count;
    RoomPerson people[PEOPLE_LISTED];
    uint32_t own_id; /* this player's RoomPerson.id */
} RoomView;

/* NULL if nobody with that id is listed. */
static inline const RoomPerson *room_view_person(const RoomView *room, uint32_t id) {
    for (int i = 0; i < room->people_count; i++) {
        if (room->people[i].id == id) {
            return &room->people[i];
        }
    }
    return NULL;
}

/* The first person in that place, such as whoever is next in the queue, or NULL. */
static inline const RoomPerson *room_view_first_in(const RoomView *room, Place place) {
    for (int i = 0; i < room->people_count; i++) {
        if (room->people[i].place == place) {
            return &room->people[i];
        }
    }
    return NULL;
}
