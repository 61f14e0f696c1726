/* A room's cup. While there is one, the room has CUP_FORMAT, its first court stands empty, and
 * every match or warm-up has a court of its own. Members who are in the cup and have no seat are
 * MEMBER_QUEUED. Each of these files calls only those before it:
 *
 *   cup_standings.c   who is in the cup, and in which place
 *   cup_match.c       the rules of one match: its clock, absences and its result
 *   cup_courts.c      seating pairs, warm-ups, and what watchers are shown
 *   cup_heats.c       who plays whom in the heats
 *   cup_finals.c      and in the finals
 *   cup.c             the stages, the owner's requests, and the Format
 *   cup_saving.c      to the storage and back */
#pragma once

#include "server/lobby/parts.h"

/* One person in the cup. They keep their row when they leave the room, once they have played. */
typedef struct Entrant {
    CupRow row; /* its number is 0 while nobody has it */
    KeyHash person;
    uint8_t last_opponent;
    /* Nobody at all was free to play them: in this wait, and in the one before their latest match.
     */
    bool is_odd, was_odd;
    Micros free_us; /* when they last became ENTRANT_FREE */
    SavedRecord saved;

    /* Set by cup_survey, and valid only during that pass of the room's rules. */
    Member *member; /* NULL if the room has forgotten them */
    int place;      /* from 0 */
} Entrant;

struct Cup {
    CupPlan plan;
    CupStage stage;
    CupClock clock;
    Micros ends_us; /* of that clock */
    uint32_t turns; /* the latest CupRow.turn */
    Micros owner_seen_us;
    SavedRecord saved;

    Entrant entrants[CUP_MOST_PLAYERS]; /* by number, less one */
    /* Set by cup_survey. */
    Entrant *ranked[CUP_MOST_PLAYERS];
    int count;
};

static inline bool cup_is_in_finals(const Cup *cup) {
    return cup->stage == CUP_SEMI_FINALS || cup->stage == CUP_FINAL;
}

/* What is left on the cup's clock, as it is saved. */
static inline Micros cup_saved_time_us(const Cup *cup, Micros now) {
    const Micros left_us = cup->clock == CUP_CLOCK_NONE ? 0 : max64(cup->ends_us - now, 0);
    return (left_us + CUP_CLOCK_STEP_US - 1) / CUP_CLOCK_STEP_US * CUP_CLOCK_STEP_US;
}

/* cup_standings.c */
/* NULL if that person is not in the cup. */
Entrant *cup_find(Cup *cup, const KeyHash *person);
/* Whom they are playing, or are paired with. NULL if nobody. */
Entrant *cup_opponent(Cup *cup, const Entrant *entrant);
void cup_pair(Entrant *a, Entrant *b);
void cup_unpair(Cup *cup, Entrant *entrant);
/* Enters newcomers, finds each entrant's member and status, and ranks them. */
void cup_survey(Lobby *lobby, Room *room, Micros now);
void cup_rank(Cup *cup);
/* Brings DOCUMENT_STANDINGS up to date. It is emptied if the room has no cup. */
void cup_publish(Room *room);
void cup_set_clock(Room *room, CupClock clock, Micros length_us, Micros now);

/* cup_match.c */
Rules cup_match_rules(const Room *room);
bool cup_match_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline);
void cup_match_take_result(Lobby *lobby, Court *court, const MatchResult *result, Micros now);

/* cup_courts.c */
/* Gives each pair a court, once both are free and have seen their last result. */
void cup_seat_pairs(Lobby *lobby, Room *room, NextDeadline *deadline);
/* Moves everyone else on from a result: to a warm-up in the heats, and otherwise to watch. */
void cup_clear_courts(Lobby *lobby, Room *room, NextDeadline *deadline);
/* Drops every match, and closes every court but the first. */
void cup_stop_play(Lobby *lobby, Room *room, Micros now);

/* cup_heats.c */
void cup_pair_heats(Cup *cup, Micros now);

/* cup_finals.c */
/* Pairs the best for the semi-finals or the final, and starts the break before them. False if there
 * are not two to play. */
bool cup_call_finalists(Room *room, CupStage stage, Micros now);
/* Ends the break, and replaces absent finalists. */
bool cup_finals_apply_rules(Room *room, NextDeadline *deadline);
/* Starts the break again, so that its players have time to come back after a restart. */
void cup_begin_break(Room *room, Micros now);

/* cup.c */
extern const Format CUP_FORMAT;
