/* Every change to a member's state goes through here, which keeps the room's seats, counts and
 * queue in step with it. The usual paths are:
 *
 *   UNDECIDED or WATCHING -> QUEUED -> CALLED -> ARRIVING     on the way to a seat
 *   ARRIVING -> READY -> PLAYING -> FINISHED -> READY         in a seat
 *   RESTING, UNREADY or UNPAIRED -> READY                     on a key
 *   FINISHED -> QUEUED                                        after losing a series
 *   CALLED, UNREADY or FINISHED -> UNDECIDED                  when passed over
 *   any -> WATCHING                                           on sitting out */
#include "server/lobby/parts.h"

void room_wake(Lobby *lobby, Room *room, Micros now) {
    timer_heap_set(&lobby->rooms, &room->timer, now);
}

void room_set_phase(Room *room, RoomPhase phase, Micros now) {
    room->phase = phase;
    room->phase_us = now;
    room->revision++;
    if (phase != ROOM_TIME_OUT) {
        room->time_out = (TimeOut){0};
    }
}

void room_update_freeze(Room *room, NextDeadline *deadline) {
    Micros all_absent_us = INT64_MIN;
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->seats[side];
        if (member_has_paddle(member) &&
            (!member->client.paused || member_has_paddle(member_opponent(member)))) {
            all_absent_us = max64(all_absent_us, member->last_received_us + PRESENT_US);
        }
    }
    if (deadline_reached(deadline, all_absent_us)) {
        match_freeze(&room->match, all_absent_us == INT64_MIN ? deadline->now : all_absent_us);
    } else {
        match_unfreeze(&room->match, deadline->now);
    }
}

/* The pointer that leads to `member`, or with NULL, the one at the end of the list. */
static Member **list_place(Room *room, const Member *member) {
    Member **place = &room->members;
    while (*place != member) {
        place = &(*place)->next;
    }
    return place;
}

static void list_remove(Member *member) {
    *list_place(member->room, member) = member->next;
    member->next = NULL;
}

static void vacate_seat(Member *member, Micros now) {
    Room *room = member->room;
    const Side side = member->side;
    if (member_has_paddle(member)) {
        room_update_freeze(room, &(NextDeadline){now, NEVER});
        match_give_seat(&room->match, side, OCCUPANT_COMPUTER, now);
        room->new_pairing = true;
    }
    room->seats[side] = NULL;
    room->time_out.wanted[side] = false;
    room->leaving = room->leaving == side ? SIDE_NONE : room->leaving;
    member->side = SIDE_NONE;
    member->absent_since_us = NEVER;
}

void member_become(Member *member, MemberState state, Micros now) {
    Room *room = member->room;
    if (member->side != SIDE_NONE && state < MEMBER_ARRIVING) {
        vacate_seat(member, now);
    }
    if (member->state == MEMBER_ARRIVING && state > MEMBER_ARRIVING) {
        match_give_seat(&room->match, member->side, OCCUPANT_PLAYER, now);
    }
    if (state == MEMBER_QUEUED && member->state != MEMBER_CALLED) {
        list_remove(member);
        *list_place(room, NULL) = member;
    }
    room->counts[member->state]--;
    room->counts[state]++;
    room->revision++;
    member->state = state;
    member->state_us = now;
}

void member_take_seat(Member *member, Side side, Micros now) {
    member->room->seats[side] = member;
    member->side = side;
    member->seated_us = now;
    member_become(member, MEMBER_ARRIVING, now);
}

void member_enter(Lobby *lobby, Member *member, Room *room, Micros now) {
    member->room = room;
    member->visit++;
    member->state = MEMBER_WATCHING;
    member->state_us = now;
    member->side = SIDE_NONE;
    member->wins = 0;
    member->client.paused = false;
    snapshot_stream_restart(&member->stream, now);
    *list_place(room, NULL) = member;
    room->member_count++;
    room->counts[MEMBER_WATCHING]++;
    room->revision++;
    room->spectators_us = now;
    room_wake(lobby, room, now);
}

void member_leave(Lobby *lobby, Member *member, Micros now) {
    Room *room = member->room;
    member_become(member, MEMBER_WATCHING, now);
    list_remove(member);
    room->member_count--;
    room->counts[MEMBER_WATCHING]--;
    room->moderator = room->moderator == member ? NULL : room->moderator;
    room->emptied_us = member->last_received_us + member->downtime_us;
    member->room = NULL;
    room_wake(lobby, room, now);
}
