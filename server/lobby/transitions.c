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

void court_wake(Lobby *lobby, Court *court, Micros now) {
    timer_heap_set(&lobby->courts, &court->timer, now);
}

void court_set_phase(Court *court, RoomPhase phase, Micros now) {
    court->phase = phase;
    court->phase_us = now;
    court->room->revision++;
    if (phase != ROOM_TIME_OUT) {
        court->time_out.wanted[SIDE_LEFT] = court->time_out.wanted[SIDE_RIGHT] = false;
        countdown_stop(&court->time_out.countdown);
    }
}

static bool wants_to_play(const Member *member) {
    if (!member_has_paddle(member) || member->client == NULL) {
        return false;
    }
    const ClientStatus *status = &member->client->status;
    return !status->hidden && (!status->paused || member_has_paddle(member_opponent(member)));
}

/* When the first of two players comes back, the other may still be gone, and it takes a moment to
 * be sure. A serve that nobody has returned is counted down again, so that it is not scored. */
static void unfreeze(Court *court, Micros now) {
    Match *match = &court->match;
    match_unfreeze(match, now);
    if (court->phase == ROOM_MATCH && court_players(court) == 2 &&
        match_last_event(match)->flight.serve) {
        match_serve_again(match, now);
    }
}

void court_update_freeze(Court *court, NextDeadline *deadline) {
    Micros all_absent_us = INT64_MIN;
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = court->seats[side];
        if (wants_to_play(member)) {
            all_absent_us = max64(all_absent_us, member->client->last_received_us + PRESENT_US);
        }
    }
    if (deadline_reached(deadline, all_absent_us)) {
        match_freeze(&court->match, all_absent_us == INT64_MIN ? deadline->now : all_absent_us);
    } else if (court->match.frozen) {
        unfreeze(court, deadline->now);
    }
}

void member_note_missed(Member *member, Missed missed, Micros now) {
    if (member != NULL && !member_looking(member, now) && member->missed != missed) {
        member->missed = missed;
        member->room->revision++;
    }
}

static void vacate_seat(Member *member, Micros now) {
    Court *court = member->court;
    const Side side = member->side;
    if (member_has_paddle(member)) {
        court_update_freeze(court, &(NextDeadline){now, NEVER});
        match_give_seat(&court->match, side, OCCUPANT_COMPUTER, now);
        member_note_missed(member_opponent(member), MISSED_OPPONENT_LEFT, now);
    }
    court->seats[side] = NULL;
    court->time_out.wanted[side] = false;
    court->absences[side].since_us = NEVER;
    if (court->leaving == side) {
        court->leaving = SIDE_NONE;
    }
    member->side = SIDE_NONE;
}

void member_become(Lobby *lobby, Member *member, MemberState state, Micros now) {
    Room *room = member->room;
    if (member->side != SIDE_NONE) {
        countdown_stop(&member->court->seat_countdowns[member->side]);
        if (state < MEMBER_ARRIVING) {
            vacate_seat(member, now);
        }
    }
    if (member->state == MEMBER_CALLED) {
        countdown_stop(&member->court->call);
    }
    if (member->state == MEMBER_ARRIVING && state > MEMBER_ARRIVING) {
        match_give_seat(&member->court->match, member->side, OCCUPANT_PLAYER, now);
    }
    if (state == MEMBER_QUEUED && member->state != MEMBER_CALLED) {
        member->turn = ++room->turns;
    }
    room->counts[member->state]--;
    room->counts[state]++;
    room->revision++;
    member->state = state;
    member->state_us = now;
    court_wake(lobby, member->court, now);
}

void member_watch(Lobby *lobby, Member *member, Court *court, Micros now) {
    if (member->court == court) {
        return;
    }
    member->court = court;
    member->court_changes++;
    member->room->revision++;
    if (member->client != NULL) {
        member->client->status.paused = false;
        snapshot_stream_restart(&member->client->stream, now);
    }
    court->watchers_us = now;
    court_wake(lobby, court, now);
}

void member_take_seat(Lobby *lobby, Member *member, Court *court, Side side, Micros now) {
    member_watch(lobby, member, court, now);
    court->seats[side] = member;
    member->side = side;
    member->turn = ++member->room->turns;
    member_become(lobby, member, MEMBER_ARRIVING, now);
}

/* The pointer that leads to `member`, or with NULL, the one at the end of the list. */
static Member **list_place(Room *room, const Member *member) {
    Member **place = &room->members;
    while (*place != member) {
        place = &(*place)->next;
    }
    return place;
}

void member_enter(Lobby *lobby, Member *member, Room *room, Micros now) {
    member->room = room;
    member->state = MEMBER_WATCHING;
    member->state_us = now;
    member->side = SIDE_NONE;
    member->turn = ++room->turns;
    member->wins = 0;
    *list_place(room, NULL) = member;
    room->member_count++;
    room->client_count += member->client != NULL;
    room->counts[MEMBER_WATCHING]++;
    member_watch(lobby, member, room->courts, now);
    room_wake(lobby, room, now);
}

void member_leave(Lobby *lobby, Member *member, Micros now) {
    Room *room = member->room;
    member_become(lobby, member, MEMBER_WATCHING, now);
    people_unlist(member);
    *list_place(room, member) = member->next;
    room->member_count--;
    room->client_count -= member->client != NULL;
    room->counts[MEMBER_WATCHING]--;
    if (room->moderator == member) {
        room->moderator = NULL;
    }
    member->next = NULL;
    member->room = NULL;
    member->court = NULL;
    room_wake(lobby, room, now);
}
