/* The part of a frame that describes the room: who is there, the series, and what this player may
 * ask for. A replay has none of it. */
#pragma once

#include "client/session/cup_view.h"
#include "shared/base/micros.h"
#include "shared/protocol/request.h"
#include "shared/protocol/result.h"
#include "shared/protocol/table_row.h"

#include <stddef.h>

enum { PEOPLE_LISTED = 128, NEWS_SHOWN = 8 };

typedef struct CountdownView {
    CountdownKind kind;
    int seconds; /* left, and at least 1; 0 with COUNTDOWN_NONE */
} CountdownView;

typedef struct RoomView {
    RoomKind kind;
    RoomPhase phase;            /* the server's; RenderState.phase follows the ball on screen */
    bool may[PERMISSION_COUNT]; /* see request_allowed */
    Rules next_rules;           /* differs from RenderState.rules until the next match begins */
    Rules default_rules;        /* the server's */
    Rotation rotation;
    uint32_t court;   /* the one on the screen, as in RoomPerson.court */
    bool keeps_place; /* this player's place outlasts SEAT_HOLD_SECONDS */
    /* While this player's link is lost and their place is not kept: until the server gives it up.
     * Otherwise, and after that, 0. */
    int place_held_s;
    bool owner_away; /* a private room's owner is not there, or not looking */
    Missed missed; /* what happened while this player was not looking; for their first 10 s back */

    /* By Side. */
    int series[2];           /* matches won in this series */
    int tally[2];            /* matches won since these two met */
    bool leaving[2];         /* this seat goes to the next in the queue */
    bool forfeited[2];       /* in PHASE_OVER */
    bool computer_played[2]; /* a scored point in that seat; in PHASE_OVER */
    bool time_out[2];        /* has called one for the end of this point, or is holding one */
    Presence presence[2];    /* of each seat's player; PRESENCE_HERE for the computer */
    Side series_winner;      /* in PHASE_OVER, once the series is decided; otherwise SIDE_NONE */
    int time_outs_left;      /* this player's */

    /* Every deadline at this court: each seat's by Side, and then the court's own. */
    CountdownView countdowns[3];
    int timer_s; /* the court's own, or else a seat's; 0 when nothing is being timed */

    /* How the match on the screen ended, also after a reload. Its id is 0 outside PHASE_OVER, and
     * for a moment if its message was lost. */
    MatchResult result;
    bool opponent_left; /* since that result, so the next match would be against the computer */
    /* A result for this player's records, from any room on this server, or one whose id is 0. See
     * session_confirm_result. It may come again on another visit, so count each id once. */
    PlayerResult owed;

    /* The seats, then the queue in order, then everyone else. This player is always among them,
     * unless they only look on. Each `phrase` is set for a few seconds after it was said. */
    int people_count, people_total;
    RoomPerson people[PEOPLE_LISTED];
    uint32_t own_id; /* this player's RoomPerson.id */
    PersonId own_person;

    /* Of the last few seconds, oldest first. CUE_PHRASE and CUE_NEWS mark each arrival. */
    int news_count;
    RoomNews news[NEWS_SHOWN];

    /* Goes up whenever session_table has something new, and is 0 until the table has arrived. */
    uint32_t table_revision;
    bool table_lasts; /* the server keeps it on a disk */

    CupView cup;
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
