/* A time-out begins when the point ends, and lasts while a player holds it: for a minute if one
 * does, and for as long as they like if both do. */
#include "server/lobby/parts.h"

static const Micros TIME_OUT_US = 60 * SECOND;
/* What is left to the other player when one stops holding a long time-out. */
static const Micros NOTICE_US = 15 * SECOND;
static const Micros LIMIT_WITH_A_QUEUE_US = 300 * SECOND;

static bool anyone_wants(const TimeOut *time_out) {
    return time_out->wanted[SIDE_LEFT] || time_out->wanted[SIDE_RIGHT];
}

bool time_out_allowed(const Lobby *lobby, const Member *member) {
    const Room *room = member->room;
    if (room->kind != ROOM_PRIVATE || room->counts[MEMBER_PLAYING] < 2 ||
        member->side == SIDE_NONE || lobby->draining) {
        return false;
    }
    return room->phase == ROOM_TIME_OUT
               ? !room->time_out.wanted[member->side]
               : !anyone_wants(&room->time_out) && member->time_outs_used < TIME_OUTS_PER_MATCH;
}

void time_out_begin(Room *room, Micros now) {
    room->time_out.ends_us = now + TIME_OUT_US;
    match_suspend(&room->match, now);
    room_set_phase(room, ROOM_TIME_OUT, now);
}

void time_out_release(Member *member, Micros now) {
    TimeOut *time_out = &member->room->time_out;
    if (time_out->wanted[SIDE_LEFT] && time_out->wanted[SIDE_RIGHT] && time_out->ends_us <= now) {
        time_out->ends_us = now + NOTICE_US;
    }
    time_out->wanted[member->side] = false;
}

Micros time_out_ends_us(const Room *room) {
    if (room->phase != ROOM_TIME_OUT) {
        return NEVER;
    }
    const TimeOut *time_out = &room->time_out;
    const bool agreed = time_out->wanted[SIDE_LEFT] && time_out->wanted[SIDE_RIGHT];
    return min64(agreed ? NEVER : time_out->ends_us,
                 room_has_queue(room) ? room->phase_us + LIMIT_WITH_A_QUEUE_US : NEVER);
}

bool time_out_apply_rules(Room *room, NextDeadline *deadline) {
    TimeOut *time_out = &room->time_out;
    const Micros now = deadline->now;
    if (room->phase == ROOM_MATCH && anyone_wants(time_out) &&
        deadline_reached(deadline, room_next_break_us(room, now))) {
        room->seats[time_out->wanted[SIDE_LEFT] ? SIDE_LEFT : SIDE_RIGHT]->time_outs_used++;
        time_out_begin(room, now);
        return true;
    }
    if (room->phase == ROOM_TIME_OUT && !room->match.frozen &&
        (!anyone_wants(time_out) || deadline_reached(deadline, time_out_ends_us(room)))) {
        match_serve_again(&room->match, now);
        room_set_phase(room, ROOM_MATCH, now);
        return true;
    }
    return false;
}
