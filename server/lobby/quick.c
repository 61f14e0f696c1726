#include "server/lobby/state.h"

static const Micros PAIRING_TIMEOUT_US = 15 * SECOND;
enum { IDLE_POINTS_LIMIT = 3 };

static Member *lone_player(const Room *room) {
    Member *left = room->seats[SIDE_LEFT];
    Member *right = room->seats[SIDE_RIGHT];
    return left == NULL ? right : right == NULL ? left : NULL;
}

static bool wants_opponent(const Room *room, Micros now) {
    const Member *player = lone_player(room);
    return member_present(player, now) && player->link != NO_LINK && !player->unpaired;
}

Room *quick_take_seeker(Lobby *lobby, Micros now) {
    Room *room = lobby->seeker;
    lobby->seeker = NULL;
    return room != NULL && wants_opponent(room, now) ? room : NULL;
}

static void move(Lobby *lobby, Member *member, Room *to, bool needs_key, Micros now) {
    room_leave(lobby, member, now);
    room_enter(lobby, to, member, now);
    member->needs_key = needs_key;
}

static bool keeps_opponent_waiting(const Room *room, Side side, NextDeadline *deadline) {
    const Member *member = room->seats[side];
    const Member *opponent = room->seats[side_other(side)];
    const Seat *seat = &room->match.seats[side];
    if (member == NULL || opponent == NULL || member->waiting || opponent->waiting) {
        return false;
    }
    return (member->needs_key &&
            deadline_reached(deadline, member->since_us + PAIRING_TIMEOUT_US)) ||
           (seat->occupant == OCCUPANT_PLAYER && seat->idle_points >= IDLE_POINTS_LIMIT) ||
           (opponent->wants_rematch && seats_open_side(room, deadline) == side);
}

bool quick_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (room->kind != ROOM_QUICK || lobby->draining) {
        return false;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = room->seats[side];
        Room *aside = keeps_opponent_waiting(room, side, deadline)
                          ? room_create(lobby, ROOM_QUICK, (Rules){0}, member->level, now)
                          : NULL;
        if (aside != NULL) {
            move(lobby, member, aside, true, now);
            member->unpaired = true;
            return true;
        }
    }
    if (lobby->seeker == room || !wants_opponent(room, now)) {
        return false;
    }
    Room *other = quick_take_seeker(lobby, now);
    if (other == NULL) {
        lobby->seeker = room;
        return false;
    }
    Member *player = lone_player(room);
    move(lobby, player, other, player->away, now);
    return true;
}
