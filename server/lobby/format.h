/* A format decides who goes to which court, and takes each result. It knows nothing of ticks. See
 * state.h. To add one, write its file, and choose it in format_for. */
#pragma once

#include "server/lobby/court.h"

/* How long a player may keep someone waiting for a key: before a match, and at its result. */
#define ANSWER_WITHIN_US (15 * SECOND)
#define REMATCH_WITHIN_US (30 * SECOND)

/* Any function but `arrive` may be NULL. Those named apply_* are like parts.h's *_apply_rules. */
typedef struct Format {
    /* A member is remembered when its client goes, and keeps its place. Otherwise it is let go. */
    bool keeps_places;
    bool warms_up; /* a lone player rallies unscored, and only after pressing a key */
    bool has_time_outs;
    /* How much unscored play one player may cause in a match on a pressed court. 0 for the usual.
     */
    Micros absence_allowance_us;

    /* A player has come in, or has come back after leaving. It has no seat yet. */
    void (*arrive)(Lobby *lobby, Member *member, Micros now);
    /* A member without a seat has asked to play, or has answered its prompt. */
    void (*ask_to_play)(Lobby *lobby, Member *member, Micros now);
    /* A member is about to be sent away for good. */
    void (*dismiss)(Lobby *lobby, Member *member, Micros now);
    /* Called once for each match, while its players are still in their seats. */
    void (*take_result)(Lobby *lobby, Court *court, const MatchResult *result, Micros now);

    /* Runs whenever the court does, which is at every input. It must not close a court. */
    bool (*apply_court_rules)(Lobby *lobby, Court *court, NextDeadline *deadline);
    /* Runs after any change to the room, and at its own deadlines. It may open and close courts. */
    bool (*apply_room_rules)(Lobby *lobby, Room *room, NextDeadline *deadline);

    /* In place of the room's own rules. */
    Rules (*match_rules)(const Room *room);
    /* True if the court must not wait without end, for an absent player or a time-out. */
    bool (*is_pressed)(const Court *court, Micros now);
    /* True if this seat goes to someone else before the court's next match. */
    bool (*claims_seat)(const Court *court, Side side, Micros now);
    /* Adds what only the format knows to what a member is told: prompts and permissions. */
    void (*describe)(const Lobby *lobby, const Member *member, RoomState *state, Micros now);
} Format;

/* queue.c, quick.c and formats.c have these. */
extern const Format WINNER_STAYS_FORMAT, TAKE_TURNS_FORMAT, QUICK_FORMAT, SOLO_FORMAT;
