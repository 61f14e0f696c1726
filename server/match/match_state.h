/* The referee's data. match.c calls events.c, which calls computer.c, and all three work on this.
 */
#pragma once

#include "server/ai/ai.h"
#include "server/match/seat_clock.h"
#include "shared/protocol/message.h"

/* Where an event falls on the computer's clock. */
typedef struct EventTicks {
    Tick began, launch;
    Tick opponent_offset; /* added to a tick, gives the same moment on the other seat's clock */
} EventTicks;

typedef struct Seat {
    Occupant occupant;
    uint8_t epoch; /* changes when the clock restarts; moves from another epoch are dropped */
    Path path;
    Tick last_move;    /* the latest tick on which it moved */
    Micros stepped_us; /* when the path last grew */
    Paddle at_contact; /* the paddle on the contact's tick, kept until that is judged */

    SeatClock clock;
    Micros round_trip_us; /* as credited: measured, plus twice the jitter */
    bool late;            /* past the bounds on its clock */
    Form form;
    Tick point_began; /* for idle_points */
    int idle_points;  /* in a row, without a move */

    Micros origin_us;                    /* when the computer's tick 0 would have been */
    Tick first_sight;                    /* it has seen nothing from before this tick */
    EventTicks event_ticks[EVENTS_KEPT]; /* indexed as Match.events is */
    Ai ai;
} Seat;

typedef struct Match {
    Seat seats[2];
    int64_t event_number;
    MatchEvent events[EVENTS_KEPT];
    int64_t revision;               /* counts every change to an event */
    int64_t revisions[EVENTS_KEPT]; /* when each last changed */
    Micros launch_us;               /* when the flight starts, on the server's clock */
    Micros excused_us;              /* no lateness counts from before this */
    bool frozen;
    Micros frozen_us;
    bool unscored; /* from the next serve on, points do not count */
    /* A return by the computer makes the rest of its rally unscored. Its misses still count. */
    bool only_players_score;
    bool computer_played[2]; /* it has had a scored contact in that seat, in this match */
    PointOrder order;
    Side serve_to;  /* who got the latest serve */
    int rating_sum; /* of the computer in its own seat, over the scored points */
    int longest_rally;
    Fixed top_speed;
    Rules rules;      /* resolved; change them with match_set_rules */
    bool two_players; /* one client plays both seats, on one clock */
    Level level;
    int player_rating; /* at which `adaptive` starts; 0 if it is not known */
    Random random;
    bool point_ended; /* the lobby clears it */
} Match;

static inline const MatchEvent *match_last_event(const Match *match) {
    return &match->events[match->event_number % EVENTS_KEPT];
}
