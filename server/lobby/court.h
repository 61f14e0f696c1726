/* A court: two seats, their match and series, and the clocks that run on them. It knows nothing of
 * who plays next, which is its room's Format's business. See state.h. */
#pragma once

#include "server/lobby/member.h"

/* A point stays on the screen for this long before anything cuts in. */
#define POINT_IN_VIEW_US (700 * MILLISECOND)
/* And a result for this long, unless both of its players ask for the next match. */
#define RESULT_IN_VIEW_US (5 * SECOND)

/* A deadline that everyone at the court is shown. countdown_run is the only way to reach one, so
 * none can run out unseen. */
typedef struct Countdown {
    CountdownKind kind;
    Micros began_us, ends_us;
} Countdown;

typedef struct TimeOut {
    bool wanted[2];  /* by Side: called for, or being held */
    int used[2];     /* in this match */
    bool was_agreed; /* both held it, on the latest pass */
    Countdown countdown;
} TimeOut;

/* The unscored play that one player has caused in this match, while it kept others waiting. */
typedef struct Absence {
    Micros total_us;
    Micros since_us; /* not yet added to that, or NEVER */
} Absence;

/* Arrays of two go by Side. */
struct Court {
    Timer timer; /* in Lobby.courts */
    uint32_t id;
    Room *room;
    Court *next; /* in Room.courts */
    Member *seats[2];
    int watchers;            /* members with a client and no seat; room_publish counts them */
    uint8_t roster_revision; /* changes with a seat's name */

    RoomPhase phase;
    Micros phase_us; /* when the phase began */
    /* Who began the latest scored match. The series and tally are between these two, wherever they
     * are now, and last until a scored match begins between others. */
    Contestant contestants[2];
    int series[2], tally[2];
    uint64_t match_id;
    Side forfeited;    /* or SIDE_NONE */
    bool played_on[2]; /* that seat's opponent chose to play for points in its absence */
    Absence absences[2];
    TimeOut time_out;

    /* The format's. */
    Side leaving; /* gives up its seat if anyone is in the queue, or SIDE_NONE */
    Countdown seat_countdowns[2];
    Countdown call;      /* the court's own: a call to a seat, or the clock of a cup's match */
    Micros played_us;    /* on that clock */
    Micros watchable_us; /* when it last had a match, or its watchers last looked for another */

    Micros watchers_us;     /* when they are next served */
    int64_t watchers_event; /* the event that they were last sent */
    SavedRecord saved;      /* what the storage was last told; its id is 0 before that */

    Match match;
};

static inline int court_players(const Court *court) {
    return (court->seats[SIDE_LEFT] != NULL) + (court->seats[SIDE_RIGHT] != NULL);
}

/* A seat that no member has, or SIDE_NONE. */
static inline Side court_vacant_side(const Court *court) {
    if (court->seats[SIDE_LEFT] == NULL) {
        return SIDE_LEFT;
    }
    return court->seats[SIDE_RIGHT] == NULL ? SIDE_RIGHT : SIDE_NONE;
}

static inline bool court_has_match(const Court *court) {
    return court->phase == ROOM_MATCH || court->phase == ROOM_TIME_OUT;
}

/* A scored match is being played at this moment. */
static inline bool court_is_playing(const Court *court) {
    return court->phase == ROOM_MATCH && !court->match.frozen;
}

static inline int court_points_played(const Court *court) {
    const Score *score = &match_last_event(&court->match)->score;
    return score->points[SIDE_LEFT] + score->points[SIDE_RIGHT];
}

static inline bool court_series_is_over(const Court *court) {
    return max64(court->series[SIDE_LEFT], court->series[SIDE_RIGHT]) >=
           rules_wins_needed(court->match.rules);
}

/* When something may next cut in without dropping a rally or hiding a result. NEVER in a rally. */
static inline Micros court_next_break_us(const Court *court, Micros now) {
    const MatchEvent *event = match_last_event(&court->match);
    if (event_ends_match(event)) {
        return event->born_us + RESULT_IN_VIEW_US;
    }
    if (event_has_flight(event) && !(event->flight.serve && now < court->match.launch_us)) {
        return NEVER;
    }
    return event->kind == EVENT_SERVE ? event->born_us + POINT_IN_VIEW_US : now;
}

/* Of a member who has a seat. NULL for the computer. */
static inline Member *member_opponent(const Member *member) {
    return member->court->seats[side_other(member->side)];
}
