/* The computer stands in for a player who is late or silent, and finishes the rally in flight.
 * After that the opponent rallies with it unscored, until the player is back, the opponent chooses
 * to go on, or the player's allowance for this match is used up. */
#include "server/lobby/parts.h"

static const Micros ABSENCE_ALLOWANCE_US = 90 * SECOND;

/* A player is back once an input echoes the stand-in's epoch, which shows that the link works
 * both ways again. */
static bool is_absent(const Member *member, Micros now) {
    if (!member_has_paddle(member)) {
        return false;
    }
    const Seat *seat = &member->room->match.seats[member->side];
    return seat->occupant == OCCUPANT_STAND_IN &&
           (member->client.epoch != seat->epoch || !member_present(member, now));
}

static bool rally_is_unscored(const Room *room) {
    return room->phase == ROOM_MATCH && match_last_event(&room->match)->score.unscored;
}

static bool update_stand_in(Lobby *lobby, Member *member, NextDeadline *deadline) {
    Match *match = &member->room->match;
    const Seat *seat = &match->seats[member->side];
    const Micros now = deadline->now;
    if (seat->occupant == OCCUPANT_PLAYER) {
        const Micros silent_since_us = max64(member->last_received_us, match->excused_us);
        if (!seat->late && !deadline_reached(deadline, silent_since_us + SILENCE_US)) {
            return false;
        }
        member_report(lobby, member, LOBBY_STOOD_IN);
        match_give_seat(match, member->side, OCCUPANT_STAND_IN, now);
        return true;
    }
    if (is_absent(member, now) ||
        !(rally_is_unscored(member->room) || match_can_hand_back(match, member->side, now))) {
        return false;
    }
    match_give_seat(match, member->side, OCCUPANT_PLAYER, now);
    return true;
}

/* Charges the member for unscored play. True if the match should still wait for it. */
static bool is_awaited(Member *member, NextDeadline *deadline) {
    const Room *room = member->room;
    const Micros now = deadline->now;
    if (member->absent_since_us != NEVER) {
        const Micros until_us = room->match.frozen ? room->match.frozen_us : now;
        member->absence_us += max64(until_us - member->absent_since_us, 0);
        member->absent_since_us = NEVER;
    }
    if (room->phase != ROOM_MATCH || room->playing_on || !is_absent(member, now) ||
        !member_has_paddle(member_opponent(member)) || member->absence_us >= ABSENCE_ALLOWANCE_US) {
        return false;
    }
    if (rally_is_unscored(room) && !room->match.frozen) {
        member->absent_since_us = now;
        deadline_reached(deadline, now + ABSENCE_ALLOWANCE_US - member->absence_us);
    }
    return true;
}

static bool update_scoring(Room *room, NextDeadline *deadline) {
    Match *match = &room->match;
    const Micros now = deadline->now;
    bool awaited = false;
    bool silent = false;
    bool stood_in = false;
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = room->seats[side];
        if (member != NULL && is_awaited(member, deadline)) {
            awaited = true;
            silent |= !member_present(member, now);
        }
        stood_in |= match->seats[side].occupant == OCCUPANT_STAND_IN;
    }
    room->playing_on &= stood_in;
    if (room->phase != ROOM_MATCH) {
        return false;
    }
    match->unscored = awaited;
    const MatchEvent *event = match_last_event(match);
    const bool before_serve = event->flight.serve && now < match->launch_us;
    if (match->frozen || (event->score.unscored ? awaited : !(silent && before_serve))) {
        return false;
    }
    if (event->kind == EVENT_SERVE &&
        !deadline_reached(deadline, event->born_us + POINT_IN_VIEW_US)) {
        return false;
    }
    match_serve_again(match, now);
    return true;
}

bool absence_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    for (Side side = 0; side < SIDE_NONE && !room->match.frozen; side++) {
        if (member_has_paddle(room->seats[side]) &&
            update_stand_in(lobby, room->seats[side], deadline)) {
            return true;
        }
    }
    return update_scoring(room, deadline);
}

bool absence_allows_ending(const Member *absent, Micros now) {
    return is_absent(absent, now) &&
           (!member_present(absent, now) || rally_is_unscored(absent->room));
}

Micros absence_ends_us(const Room *room) {
    Micros ends_us = NEVER;
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->seats[side];
        if (member != NULL && member->absent_since_us != NEVER) {
            ends_us = min64(member->absent_since_us + ABSENCE_ALLOWANCE_US - member->absence_us,
                            member_expires_us(member));
        }
    }
    return ends_us;
}
