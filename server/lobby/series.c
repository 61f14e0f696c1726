/* A series is the best of Rules.best_of matches. The tally counts every match that the same two
 * have played in a row, over any number of series. Both belong to the two people, so they outlast
 * a warm-up, sitting out, and leaving and coming back. */
#include "server/lobby/parts.h"

#include <string.h>

static bool series_is_unfinished(const Court *court) {
    return court->series[SIDE_LEFT] + court->series[SIDE_RIGHT] > 0 && !court_series_is_over(court);
}

static Contestant contestant_in(const Court *court, Side side) {
    const Member *member = court->seats[side];
    return member == NULL ? (Contestant){0}
                          : (Contestant){member->person->hash, member->name, member->bot};
}

static bool sits_as(const Court *court, Side seat, Side contestant) {
    static const KeyHash COMPUTER;
    const Member *member = court->seats[seat];
    return key_hash_equal(member == NULL ? &COMPUTER : &member->person->hash,
                          &court->contestants[contestant].person);
}

bool series_has_contestant(const Court *court, Side side) {
    return sits_as(court, side, side);
}

static void swap_sides(int by_side[2]) {
    const int left = by_side[SIDE_LEFT];
    by_side[SIDE_LEFT] = by_side[SIDE_RIGHT];
    by_side[SIDE_RIGHT] = left;
}

static void drop_series(Lobby *lobby, Court *court) {
    for (Side side = 0; side < SIDE_NONE && series_is_unfinished(court); side++) {
        const Contestant *contestant = &court->contestants[side];
        if (!sits_as(court, SIDE_LEFT, side) && !sits_as(court, SIDE_RIGHT, side) &&
            key_hash_is_set(&contestant->person)) {
            people_add_news(lobby, court->room,
                            (RoomNews){.name = contestant->name, .kind = NEWS_SERIES_DROPPED});
        }
    }
    memset(court->series, 0, sizeof court->series);
    memset(court->tally, 0, sizeof court->tally);
}

/* Makes whoever is seated the contestants. They keep the series if it is theirs. */
static void take_contestants(Lobby *lobby, Court *court) {
    if (sits_as(court, SIDE_LEFT, SIDE_RIGHT) && sits_as(court, SIDE_RIGHT, SIDE_LEFT)) {
        swap_sides(court->series);
        swap_sides(court->tally);
    } else if (!series_has_contestant(court, SIDE_LEFT) ||
               !series_has_contestant(court, SIDE_RIGHT)) {
        drop_series(lobby, court);
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        court->contestants[side] = contestant_in(court, side);
    }
}

/* A series keeps the length that it began with, so that nobody can wipe one that they are losing.
 */
static Rules rules_for_next_match(const Court *court) {
    if (court->room->format->match_rules != NULL) {
        return court->room->format->match_rules(court->room);
    }
    Rules rules = court->room->next_rules;
    if (series_is_unfinished(court)) {
        rules.best_of = court->match.rules.best_of;
    }
    return rules;
}

/* Brings in the next rules, and clears what the last match left behind. */
static void prepare_match(Court *court, Micros now) {
    if (court_series_is_over(court)) {
        memset(court->series, 0, sizeof court->series);
    }
    const Rules rules = rules_for_next_match(court);
    if (!rules_equal(rules, court->match.rules)) {
        match_set_rules(&court->match, rules, now);
    }
    court->played_on[SIDE_LEFT] = court->played_on[SIDE_RIGHT] = false;
    court->forfeited = SIDE_NONE;
}

void series_stop_play(Court *court, Micros now) {
    prepare_match(court, now);
    match_wait(&court->match, now);
    court_set_phase(court, ROOM_IDLE, now);
}

static bool players_are_ready(const Court *court, Micros now) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = court->seats[side];
        if (member != NULL && (member->state != MEMBER_READY || !member_looking(member, now))) {
            return false;
        }
    }
    return court_players(court) > 0;
}

/* Moves a match that has just started on to the lobby's first_score, and uses that up. Nobody
 * knows in which order its points were won, or how well the computer played for them. */
static void take_first_score(Lobby *lobby, Court *court, Micros now) {
    const SeriesScore first = lobby->options.first_score;
    lobby->options.first_score = (SeriesScore){0};
    for (Side side = 0; side < SIDE_NONE; side++) {
        court->series[side] += first.wins[side];
    }
    Match *match = &court->match;
    const int *points = first.points;
    const int played = points[SIDE_LEFT] + points[SIDE_RIGHT];
    if (played > 0) {
        const Score score = {match->rules.points,
                             .points = {points[SIDE_LEFT], points[SIDE_RIGHT]}};
        match_resume(match, score, match_last_event(match)->flight.to, now);
        match->order.unknown = (uint8_t)min64(played, UINT8_MAX);
        match->rating_sum = played * match->seats[SIDE_RIGHT].ai.rating;
    }
}

bool series_start_match(Lobby *lobby, Court *court, Micros now) {
    if (!players_are_ready(court, now) || lobby->draining || court->match.frozen ||
        court_seat_is_claimed(court, SIDE_LEFT, now) ||
        court_seat_is_claimed(court, SIDE_RIGHT, now)) {
        return false;
    }
    const bool warm_up = court->room->format->warms_up && court_players(court) == 1;
    if (!warm_up) {
        take_contestants(lobby, court);
        lobby_secure_random(lobby, &court->match_id, sizeof court->match_id);
        court->match_id += court->match_id == 0;
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_MATCH_STARTED, .room = court->room->id});
    }
    prepare_match(court, now);
    court->leaving = SIDE_NONE;
    for (Side side = 0; side < SIDE_NONE; side++) {
        court->absences[side] = (Absence){.since_us = NEVER};
        court->time_out.used[side] = 0;
        if (court->seats[side] != NULL) {
            member_become(lobby, court->seats[side], MEMBER_PLAYING, now);
        }
    }
    court->match.unscored = warm_up;
    match_start(&court->match, now);
    take_first_score(lobby, court, now);
    court_set_phase(court, warm_up ? ROOM_WARM_UP : ROOM_MATCH, now);
    return true;
}

static void end_match(Lobby *lobby, Court *court, Side winner, Micros now) {
    court->series[winner]++;
    court->tally[winner] = (int)min64(court->tally[winner] + 1, UINT8_MAX);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = court->seats[side];
        if (member_has_paddle(member)) {
            court->contestants[side].name = member->name;
            member_become(lobby, member, MEMBER_FINISHED, now);
        }
    }
    court_set_phase(court, ROOM_RESULT, now);
    result_take(lobby, court, now);
}

static void take_point(Lobby *lobby, Court *court) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Occupant occupant = court->match.seats[side].occupant;
        /* The choice to play on lasts until the absent player has played a point out. Otherwise
         * they could cancel it again and again by looking in for a moment. */
        court->played_on[side] &= occupant == OCCUPANT_STAND_IN;
        if (court->seats[side] != NULL && occupant == OCCUPANT_PLAYER) {
            member_report(lobby, court->seats[side], LOBBY_ROUND_TRIP);
        }
    }
}

Micros series_advance(Lobby *lobby, Court *court, Micros now) {
    Match *match = &court->match;
    const Micros due_us = match_advance(match, now);
    if (match->point_ended) {
        match->point_ended = false;
        take_point(lobby, court);
    }
    const MatchEvent *event = match_last_event(match);
    if (court->phase == ROOM_MATCH && event->kind == EVENT_OVER) {
        end_match(lobby, court, score_winner(event->score), now);
    }
    return due_us;
}

void series_forfeit(Lobby *lobby, Court *court, Side side, Micros now) {
    series_advance(lobby, court, now);
    if (court_has_match(court)) {
        court->forfeited = side;
        match_end(&court->match, now);
        end_match(lobby, court, side_other(side), now);
    }
}

void series_end_on_time(Lobby *lobby, Court *court, Micros now) {
    match_end(&court->match, now);
    end_match(lobby, court, score_leader(match_last_event(&court->match)->score), now);
}

void series_apply_next_rules(Lobby *lobby, Room *room, Micros now) {
    room->revision++;
    for (Court *court = room->courts; court != NULL; court = court->next) {
        const bool scoreless = court->phase == ROOM_IDLE || court->phase == ROOM_WARM_UP;
        if (scoreless && !rules_equal(rules_for_next_match(court), court->match.rules)) {
            series_stop_play(court, now);
        }
        court_wake(lobby, court, now);
    }
}
