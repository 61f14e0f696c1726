/* A series is the best of Rules.best_of matches. The tally counts every match that the same two
 * have played in a row, over any number of series. */
#include "server/lobby/parts.h"

#include <string.h>

static bool series_is_over(const Room *room) {
    return max64(room->series[SIDE_LEFT], room->series[SIDE_RIGHT]) >=
           rules_wins_needed(room->match.rules);
}

/* Brings in the next rules, and clears what the last match left behind. */
static void prepare_match(Room *room, Micros now) {
    if (room->new_pairing || series_is_over(room) ||
        room->next_rules.best_of != room->match.rules.best_of) {
        memset(room->series, 0, sizeof room->series);
    }
    if (room->new_pairing) {
        memset(room->tally, 0, sizeof room->tally);
    }
    if (!rules_equal(room->next_rules, room->match.rules)) {
        match_set_rules(&room->match, room->next_rules, now);
    }
    room->new_pairing = room->playing_on = false;
    room->forfeited = SIDE_NONE;
}

void series_reset(Room *room, Micros now) {
    room->new_pairing = true;
    prepare_match(room, now);
    match_wait(&room->match, now);
    room_set_phase(room, ROOM_IDLE, now);
}

bool series_start_match(Lobby *lobby, Room *room, Micros now) {
    const int players = room_players(room);
    if (players == 0 || room->counts[MEMBER_READY] < players || lobby->draining ||
        room->match.frozen) {
        return false;
    }
    const bool warm_up = room->kind == ROOM_PRIVATE && players == 1;
    prepare_match(room, now);
    room->leaving = SIDE_NONE;
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = room->seats[side];
        room->names[side] = member != NULL ? member->name : (Name){0};
        if (member != NULL) {
            member->absence_us = 0;
            member->time_outs_used = 0;
            member_become(member, MEMBER_PLAYING, now);
        }
    }
    room->match.unscored = warm_up;
    match_start(&room->match, now);
    room_set_phase(room, warm_up ? ROOM_WARM_UP : ROOM_MATCH, now);
    if (!warm_up) {
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_MATCH_STARTED, .room = room->id});
    }
    return true;
}

static void report_result(Lobby *lobby, const Room *room, Side winner) {
    LobbyEvent event = {.kind = LOBBY_MATCH_ENDED,
                        .room = room->id,
                        .score = match_last_event(&room->match)->score,
                        .winner = winner,
                        .forfeit = room->forfeited != SIDE_NONE};
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->seats[side];
        const Name *name = member_has_paddle(member) ? &member->name : &room->names[side];
        event.players[side] = name->text[0] != '\0' ? name->text : NULL;
        event.computer_played |= room->match.computer_played[side];
    }
    lobby_report(lobby, event);
}

static Side side_to_leave(const Room *room, Side winner) {
    const Member *won = room->seats[winner];
    const Member *lost = room->seats[side_other(winner)];
    if (room->kind != ROOM_PRIVATE || !series_is_over(room) || !member_has_paddle(won) ||
        !member_has_paddle(lost)) {
        return SIDE_NONE;
    }
    return room->rotation == ROTATION_TAKE_TURNS && won->seated_us < lost->seated_us ? won->side
                                                                                     : lost->side;
}

static void end_match(Lobby *lobby, Room *room, Side winner, Micros now) {
    room->series[winner]++;
    room->tally[winner] = (int)min64(room->tally[winner] + 1, UINT8_MAX);
    room->leaving = side_to_leave(room, winner);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = room->seats[side];
        if (member_has_paddle(member)) {
            member->wins = (int)min64(member->wins + (side == winner), WINS_LIMIT);
            member_become(member, MEMBER_FINISHED, now);
        }
    }
    room_set_phase(room, ROOM_RESULT, now);
    report_result(lobby, room, winner);
}

void series_take_outcomes(Lobby *lobby, Room *room, Micros now) {
    Match *match = &room->match;
    for (Side side = 0; side < SIDE_NONE && (match->outcomes & MATCH_POINT) != 0; side++) {
        if (room->seats[side] != NULL && match->seats[side].occupant == OCCUPANT_PLAYER) {
            member_report(lobby, room->seats[side], LOBBY_ROUND_TRIP);
        }
    }
    match->outcomes = 0;
    const MatchEvent *event = match_last_event(match);
    if (room->phase == ROOM_MATCH && event->kind == EVENT_OVER) {
        end_match(lobby, room, score_winner(event->score), now);
    }
}

void series_forfeit(Lobby *lobby, Room *room, Side side, Micros now) {
    series_take_outcomes(lobby, room, now);
    if (room->phase == ROOM_MATCH || room->phase == ROOM_TIME_OUT) {
        room->forfeited = side;
        match_end(&room->match, now);
        end_match(lobby, room, side_other(side), now);
    }
}

void series_set_rules(Lobby *lobby, Room *room, Rules rules, Rotation rotation, Micros now) {
    if (rules_are_endless(rules) && room->kind != ROOM_SOLO) {
        return;
    }
    room->next_rules = rules_resolve(rules, lobby->options.points);
    room->rotation = rotation;
    room->revision++;
    const bool scoreless = room->phase == ROOM_IDLE || room->phase == ROOM_WARM_UP;
    if (scoreless && !rules_equal(room->next_rules, room->match.rules)) {
        series_reset(room, now);
    }
}
