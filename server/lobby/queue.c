/* One member at a time is called to a seat: a vacant one, the one that the last series freed, or
 * one whose player does not answer. Whoever is disconnected is skipped, and keeps their place. */
#include "server/lobby/parts.h"

/* The member who has been called, or else the one who would be. */
static Member *next_in_line(const Room *room, Micros now) {
    const MemberState state = room->counts[MEMBER_CALLED] > 0 ? MEMBER_CALLED : MEMBER_QUEUED;
    Member *member = room_has_queue(room) ? room->members : NULL;
    while (member != NULL &&
           !(member->state == state && (state == MEMBER_CALLED || member_present(member, now)))) {
        member = member->next;
    }
    return member;
}

static Side side_to_fill(const Room *room, NextDeadline *deadline) {
    if (room_vacant_side(room) != SIDE_NONE) {
        return room_vacant_side(room);
    }
    if (room->leaving != SIDE_NONE) {
        return deadline_reached(deadline, room_next_break_us(room, deadline->now)) ? room->leaving
                                                                                   : SIDE_NONE;
    }
    for (Side side = SIDE_NONE; side-- > 0;) {
        if (deadline_reached(deadline, member_answer_by_us(room->seats[side]))) {
            return side;
        }
    }
    return SIDE_NONE;
}

void queue_join(Member *member, Micros now) {
    const Side side = room_vacant_side(member->room);
    if (side != SIDE_NONE && next_in_line(member->room, now) == NULL) {
        member_take_seat(member, side, now);
    } else {
        member_become(member, MEMBER_QUEUED, now);
    }
}

void queue_answer_call(Member *member, Micros now) {
    Room *room = member->room;
    const Side side = side_to_fill(room, &(NextDeadline){now, NEVER});
    if (side == SIDE_NONE) {
        return;
    }
    if (room->seats[side] != NULL) {
        member_become(room->seats[side], side == room->leaving ? MEMBER_QUEUED : MEMBER_UNDECIDED,
                      now);
    }
    member_take_seat(member, side, now);
}

bool queue_claims_seat(const Room *room, Side side, Micros now) {
    return room->leaving == side && next_in_line(room, now) != NULL;
}

bool queue_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    if (!room_has_queue(room)) {
        return false;
    }
    const Micros now = deadline->now;
    const bool open = !lobby->draining && side_to_fill(room, deadline) != SIDE_NONE;
    Member *next = open || room->counts[MEMBER_CALLED] > 0 ? next_in_line(room, now) : NULL;
    if (next == NULL) {
        return false;
    }
    if (!open || next->state == MEMBER_QUEUED) {
        member_become(next, open ? MEMBER_CALLED : MEMBER_QUEUED, now);
        return true;
    }
    if (!deadline_reached(deadline, member_answer_by_us(next))) {
        return false;
    }
    /* Someone whose link failed did not choose to miss their turn. */
    member_become(next, member_present(next, now) ? MEMBER_UNDECIDED : MEMBER_QUEUED, now);
    return true;
}
