/* The format of a quick match. A player who is alone plays the computer, and is paired with the
 * next one who is. Strangers wait for nobody, so every wait has a countdown. */
#include "server/lobby/parts.h"

enum { IDLE_POINTS_LIMIT = 3 };
/* Watchers are moved on from a room that has played nothing for this long. */
static const Micros WATCH_LULL_US = 20 * SECOND;

/* NULL unless exactly one seat is taken. */
static Member *lone_player(const Court *court) {
    return court_players(court) == 1 ? court->seats[side_other(court_vacant_side(court))] : NULL;
}

static bool wants_opponent(const Court *court, Micros now) {
    const Member *player = lone_player(court);
    return member_present(player, now) && member_has_link(player) &&
           player->state != MEMBER_UNPAIRED;
}

Room *quick_take_seeker(Lobby *lobby, Micros now) {
    Room *room = lobby->seeker;
    lobby->seeker = NULL;
    return room != NULL && wants_opponent(room->courts, now) ? room : NULL;
}

Room *quick_find_match_to_watch(const Lobby *lobby) {
    Room *found = NULL;
    for (int i = 0; i < lobby->rooms.count; i++) {
        Room *room = room_at(lobby, i);
        const int players = court_players(room->courts);
        if (room->format == &QUICK_FORMAT && court_is_playing(room->courts) && players > 0 &&
            room->client_count - players < ROOM_CLIENT_LIMIT - 2) {
            found = room;
            if (players == 2) {
                break;
            }
        }
    }
    return found;
}

static void move_watchers_on(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (court_is_playing(court)) {
        court->watchable_us = now;
    }
    const int players = court_players(court);
    if (court->room->member_count == players ||
        (players > 0 && !deadline_reached(deadline, court->watchable_us + WATCH_LULL_US))) {
        return;
    }
    court->watchable_us = now;
    Room *to = quick_find_match_to_watch(lobby);
    for (Member *next = court->room->members; next != NULL && to != NULL;) {
        Member *member = next;
        next = next->next;
        if (member->onlooker && to->client_count < ROOM_CLIENT_LIMIT - 1) {
            member_move(lobby, member, to, now);
        }
    }
}

static void take_vacant_seat(Lobby *lobby, Member *member, Micros now) {
    member_take_seat(lobby, member, member->court, court_vacant_side(member->court), now);
}

static void move_to_seat(Lobby *lobby, Member *member, Room *to, Micros now) {
    member_move(lobby, member, to, now);
    take_vacant_seat(lobby, member, now);
    member_set_name(member, &member->wanted_name);
}

static bool keeps_opponent_waiting(Court *court, Side side, NextDeadline *deadline) {
    const Member *member = court->seats[side];
    const Member *opponent = court->seats[side_other(side)];
    if (!member_has_paddle(member) || !member_has_paddle(opponent) ||
        (member->state == MEMBER_FINISHED && opponent->state != MEMBER_READY)) {
        countdown_stop(&court->seat_countdowns[side]);
        return false;
    }
    const Seat *seat = &court->match.seats[side];
    const bool never_moves = member->state == MEMBER_PLAYING && seat->occupant == OCCUPANT_PLAYER &&
                             seat->idle_points >= IDLE_POINTS_LIMIT && !court->match.unscored;
    return seats_count_down(court, side, deadline) || never_moves;
}

static bool unpair(Lobby *lobby, Member *member, Micros now) {
    Room *aside = room_create(lobby, ROOM_QUICK, &QUICK_FORMAT, (Rules){0}, member->level, now);
    if (aside == NULL) {
        return false;
    }
    people_tell_of(lobby, member, NEWS_LOST_SEAT);
    move_to_seat(lobby, member, aside, now);
    member_become(lobby, member, MEMBER_UNPAIRED, now);
    member_note_missed(member, MISSED_COUNTDOWN, now);
    return true;
}

/* Moving a player ends their match, so first they get its result, and time to read it. */
static bool seek_opponent(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    const Side vacant = court_vacant_side(court);
    Room *other = quick_take_seeker(lobby, now);
    const bool has_result =
        seats_finishing_for_leaver(court, vacant) ||
        (lone_player(court)->state == MEMBER_FINISHED && now < court_next_break_us(court, now));
    if (other == NULL) {
        lobby->seeker = court->room;
        return false;
    }
    if (!has_result) {
        move_to_seat(lobby, lone_player(court), other, now);
        return true;
    }
    lobby->seeker = other;
    Court *other_court = other->courts;
    if (seats_finishing_for_leaver(other_court, court_vacant_side(other_court))) {
        series_forfeit(lobby, other_court, court_vacant_side(other_court), now);
    }
    series_forfeit(lobby, court, vacant, now);
    deadline_reached(deadline, court_next_break_us(court, now));
    return false;
}

static bool apply_court_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (lobby->draining) {
        return false;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (keeps_opponent_waiting(court, side, deadline) &&
            unpair(lobby, court->seats[side], now)) {
            return true;
        }
    }
    move_watchers_on(lobby, court, deadline);
    return lobby->seeker != court->room && wants_opponent(court, now) &&
           seek_opponent(lobby, court, deadline);
}

static bool is_pressed(const Court *court, Micros now) {
    (void)court;
    (void)now;
    return true;
}

static void describe(const Lobby *lobby, const Member *member, RoomState *state, Micros now) {
    (void)lobby;
    (void)now;
    state->seeking = member->side != SIDE_NONE && member_opponent(member) == NULL &&
                     member->state != MEMBER_UNPAIRED;
}

const Format QUICK_FORMAT = {.arrive = take_vacant_seat,
                             .apply_court_rules = apply_court_rules,
                             .is_pressed = is_pressed,
                             .describe = describe};
