/* A quick-match player who is alone plays the computer, and is paired with the next one who is. */
#include "server/lobby/parts.h"

enum { IDLE_POINTS_LIMIT = 3 };
/* Watchers are moved on from a room that has played nothing for this long. */
static const Micros WATCH_LULL_US = 20 * SECOND;

static Member *lone_player(const Room *room) {
    Member *left = room->seats[SIDE_LEFT];
    Member *right = room->seats[SIDE_RIGHT];
    return left == NULL ? right : right == NULL ? left : NULL;
}

static bool wants_opponent(const Room *room, Micros now) {
    const Member *player = lone_player(room);
    return member_present(player, now) && player->link != NO_LINK &&
           player->state != MEMBER_UNPAIRED;
}

Room *quick_take_seeker(Lobby *lobby, Micros now) {
    Room *room = lobby->seeker;
    lobby->seeker = NULL;
    return room != NULL && wants_opponent(room, now) ? room : NULL;
}

Room *quick_find_match_to_watch(const Lobby *lobby) {
    Room *found = NULL;
    for (int i = 0; i < lobby->rooms.count && (found == NULL || room_players(found) < 2); i++) {
        Room *room = room_at(lobby, i);
        if (room->kind == ROOM_QUICK && room_is_playing(room) && room_players(room) > 0 &&
            room_spectators(room) < SPECTATOR_LIMIT) {
            found = room;
        }
    }
    return found;
}

static void move_watchers_on(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (room_is_playing(room)) {
        room->watchable_us = now;
    }
    if (room_spectators(room) == 0 ||
        (room_players(room) > 0 &&
         !deadline_reached(deadline, room->watchable_us + WATCH_LULL_US))) {
        return;
    }
    room->watchable_us = now;
    Room *to = quick_find_match_to_watch(lobby);
    for (Member *next = room->members; next != NULL && to != NULL;) {
        Member *member = next;
        next = next->next;
        if (member->side == SIDE_NONE && room_spectators(to) < SPECTATOR_LIMIT) {
            member_move(lobby, member, to, now);
        }
    }
}

static void move_to_seat(Lobby *lobby, Member *member, Room *to, Micros now) {
    member_move(lobby, member, to, now);
    member_take_seat(member, room_vacant_side(to), now);
    member_set_name(member, &member->wanted_name);
}

static bool keeps_opponent_waiting(const Member *member, NextDeadline *deadline) {
    if (!member_has_paddle(member) || !member_has_paddle(member_opponent(member))) {
        return false;
    }
    const Match *match = &member->room->match;
    if (member->state == MEMBER_PLAYING) {
        const Seat *seat = &match->seats[member->side];
        return seat->occupant == OCCUPANT_PLAYER && seat->idle_points >= IDLE_POINTS_LIMIT &&
               !match->unscored;
    }
    return (member->state == MEMBER_UNREADY || member_opponent(member)->state == MEMBER_READY) &&
           deadline_reached(deadline, member_answer_by_us(member));
}

static bool unpair(Lobby *lobby, Member *member, Micros now) {
    Room *aside = room_create(lobby, ROOM_QUICK, (Rules){0}, member->level, now);
    if (aside != NULL) {
        move_to_seat(lobby, member, aside, now);
        member_become(member, MEMBER_UNPAIRED, now);
    }
    return aside != NULL;
}

bool quick_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (room->kind != ROOM_QUICK || lobby->draining) {
        return false;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (keeps_opponent_waiting(room->seats[side], deadline) &&
            unpair(lobby, room->seats[side], now)) {
            return true;
        }
    }
    move_watchers_on(lobby, room, deadline);
    if (lobby->seeker == room || !wants_opponent(room, now)) {
        return false;
    }
    Room *other = quick_take_seeker(lobby, now);
    if (other == NULL) {
        lobby->seeker = room;
        return false;
    }
    move_to_seat(lobby, lone_player(room), other, now);
    return true;
}
