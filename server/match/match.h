/* The referee. It steps both paddles from inputs, judges each contact, and records the match as a
 * series of events. Each seat runs on its own clock: a player's ticks come in inputs, and the
 * computer's follow the server's time. The lobby decides who sits where; the referee knows only
 * whether a player or the computer moves each paddle. */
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
    bool unscored;           /* from the next serve on, points do not count */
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

/* With the computer in both seats, and waiting. `rules` have been through rules_resolve. */
void match_open(Match *match, Rules rules, Level level, uint64_t seed, Micros now);
/* Sets `player_rating`. Call it before the first point. */
void match_expect(Match *match, int rating);

/* Changes the rules, which have been through rules_resolve. A finished match stays on view. One
 * that is being played is dropped, as by match_wait. */
void match_set_rules(Match *match, Rules rules, Micros now);

static inline const MatchEvent *match_last_event(const Match *match) {
    return &match->events[match->event_number % EVENTS_KEPT];
}

/* Each drops any rally unscored. match_start counts down from 0-0, match_resume from a stored
 * score, and match_serve_again from the score as it stands. match_wait stops play at 0-0, and
 * match_suspend at the score as it stands, for match_serve_again or match_end to follow. */
void match_start(Match *match, Micros now);
void match_resume(Match *match, Score score, Side to, Micros now);
void match_serve_again(Match *match, Micros now);
void match_wait(Match *match, Micros now);
void match_suspend(Match *match, Micros now);
void match_end(Match *match, Micros now);

/* The paddle changes hands where it stands. The computer also plays any ticks that are missing.
 * With two_players, both paddles change hands together. */
void match_give_seat(Match *match, Side side, Occupant occupant, Micros now);
/* While the ball is heading away from that seat, or between points. */
bool match_can_hand_back(const Match *match, Side side, Micros now);

/* Steps the paddle by a player's latest input, whose counters have not been widened. The contact
 * is judged by the next match_advance, except with two_players. */
void match_input(Match *match, Side side, const Input *input, Micros now);

/* While the match is frozen, the computer's clock stops and nobody is late. */
void match_freeze(Match *match, Micros since);
void match_unfreeze(Match *match, Micros now);

/* Plays the computer's ticks and judges what is due. Returns when something is next due. */
Micros match_advance(Match *match, Micros now);
