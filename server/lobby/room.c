#include "server/lobby/index.h"
#include "server/lobby/state.h"

#include <stdlib.h>

/* An open seat is offered to the first spectator, and to one more each time that this passes. */
static const Micros OFFER_TIMEOUT_US = 10 * SECOND;

static bool register_code(Lobby *lobby, Room *room) {
    const LobbyOptions *options = &lobby->options;
    room->key = options->hosted_code;
    while (!options->hosted) {
        options->hooks.secure_random(options->hooks.context, &room->key, sizeof room->key);
        room->key %= 1U << ROOM_CODE_BITS;
        if (index_find(&lobby->by_code, room->key) == NULL) {
            break;
        }
    }
    return index_add(&lobby->by_code, room);
}

Room *room_create(Lobby *lobby, RoomKind kind, Rules rules, Level level, Micros now) {
    Room *room =
        lobby->rooms.count < room_capacity(&lobby->options) ? calloc(1, sizeof *room) : NULL;
    if (room == NULL || (kind == ROOM_PRIVATE && !register_code(lobby, room))) {
        free(room);
        return NULL;
    }
    room->id = ++lobby->rooms_opened;
    room->kind = kind;
    room->open_us = now;
    room->player_left_us = now;
    match_open(&room->match, rules_resolve(rules, lobby->options.points),
               level == LEVEL_UNSET ? lobby->options.level : level, random_next(&lobby->random),
               now);
    room_wake(lobby, room, now);
    return room;
}

void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now) {
    while (room->spectators != NULL) {
        member_destroy(lobby, room->spectators, reason, now);
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] != NULL) {
            member_destroy(lobby, room->seats[side], reason, now);
        }
    }
    if (room->kind == ROOM_PRIVATE) {
        index_remove(&lobby->by_code, room);
    }
    if (lobby->seeker == room) {
        lobby->seeker = NULL;
    }
    timer_heap_cancel(&lobby->rooms, &room->timer);
    free(room);
}

void room_wake(Lobby *lobby, Room *room, Micros now) {
    timer_heap_set(&lobby->rooms, &room->timer, now);
}

/* The pointer that leads to `spectator`, or with NULL, the one at the end of the queue. */
static Member **queue_place(Room *room, const Member *spectator) {
    Member **place = &room->spectators;
    while (*place != spectator) {
        place = &(*place)->next_spectator;
    }
    return place;
}

static void leave_queue(Member *spectator) {
    *queue_place(spectator->room, spectator) = spectator->next_spectator;
    spectator->next_spectator = NULL;
    spectator->offered = false;
    spectator->room->spectator_count--;
}

void room_claim_seat(Member *spectator, Side side, Micros now) {
    leave_queue(spectator);
    spectator->room->seats[side] = spectator;
    spectator->room->open_us = NEVER;
    spectator->side = side;
    spectator->waiting = true;
    spectator->since_us = now;
}

void room_enter(Lobby *lobby, Room *room, Member *member, Micros now) {
    const bool has_first_claim = room->spectators == NULL || now - room->open_us > OFFER_TIMEOUT_US;
    member->room = room;
    member->visit++;
    member->side = SIDE_NONE;
    member->paused = false;
    snapshot_stream_restart(&member->stream, now);
    *queue_place(room, NULL) = member;
    room->spectator_count++;
    room->spectators_us = now;
    const Side side = room->seats[SIDE_LEFT] == NULL ? SIDE_LEFT : SIDE_RIGHT;
    if (has_first_claim && room->seats[side] == NULL) {
        room_claim_seat(member, side, now);
    }
    room_wake(lobby, room, now);
}

void room_leave(Lobby *lobby, Member *member, Micros now) {
    Room *room = member->room;
    if (member->side == SIDE_NONE) {
        leave_queue(member);
    } else {
        room_update_freeze(room, &(NextDeadline){now, NEVER});
        room->seats[member->side] = NULL;
        room->player_left_us = member->last_received_us;
        if (!member->waiting) {
            match_give_seat(&room->match, member->side, OCCUPANT_COMPUTER, now);
        }
    }
    member->room = NULL;
    member->waiting = member->wants_rematch = member->needs_key = false;
    room_wake(lobby, room, now);
}

void room_update_freeze(Room *room, NextDeadline *deadline) {
    Micros absent_us = INT64_MIN;
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->seats[side];
        if (member != NULL && !(member->paused && room->seats[side_other(side)] == NULL)) {
            absent_us = max64(absent_us, member->last_received_us + PRESENT_US);
        }
    }
    if (deadline_reached(deadline, absent_us)) {
        match_freeze(&room->match, absent_us == INT64_MIN ? deadline->now : absent_us);
    } else {
        match_unfreeze(&room->match, deadline->now);
    }
}

static void report_match(Lobby *lobby, Room *room) {
    Match *match = &room->match;
    for (Side side = 0; side < SIDE_NONE && (match->outcomes & MATCH_POINT) != 0; side++) {
        if (match->seats[side].occupant == OCCUPANT_PLAYER) {
            member_report(lobby, room->seats[side], LOBBY_ROUND_TRIP);
        }
    }
    if ((match->outcomes & MATCH_OVER) != 0) {
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_MATCH_ENDED,
                                         .room = room->id,
                                         .score = match_last_event(match)->score});
    }
    match->outcomes = 0;
}

/* Spectators are served together, on a beat of their own and after the players, so that nothing
 * they do or fail to do changes what a player is sent, or when. */
static void update_spectators(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (room->spectators_event == room->match.event_number &&
        !deadline_reached(deadline, room->spectators_us)) {
        return;
    }
    room->spectators_event = room->match.event_number;
    room->spectators_us = now + ticks_to_us(GAP_MOVING) + 1;
    deadline_reached(deadline, room->spectators_us);
    NextDeadline beat = {now, NEVER};
    const bool open = !lobby->draining && seats_open_side(room, &beat) != SIDE_NONE;
    room->open_us = open ? min64(room->open_us, now) : NEVER;
    int64_t offers = open ? 1 + (now - room->open_us) / OFFER_TIMEOUT_US : 0;
    for (Member *next = room->spectators; next != NULL;) {
        Member *spectator = next;
        next = next->next_spectator;
        if (!member_expire(lobby, spectator, &beat)) {
            spectator->offered = member_present(spectator, now) && offers-- > 0;
            room_state_send_if_due(lobby, spectator, &beat);
        }
    }
}

/* A private room outlasts its players, so that its invite still works. */
static bool room_is_done(const Lobby *lobby, const Room *room, NextDeadline *deadline) {
    if (room->seats[SIDE_LEFT] != NULL || room->seats[SIDE_RIGHT] != NULL) {
        return false;
    }
    const bool crowded = lobby->rooms.count > lobby->options.max_players;
    return room->kind != ROOM_PRIVATE || (crowded && room->spectators == NULL) ||
           deadline_reached(deadline, room->player_left_us + SEAT_HOLD_SECONDS * SECOND);
}

void room_run(Lobby *lobby, Room *room, Micros now) {
    NextDeadline deadline;
    do {
        deadline = (NextDeadline){now, NEVER};
        room_update_freeze(room, &deadline);
        deadline_reached(&deadline, match_advance(&room->match, now));
        report_match(lobby, room);
    } while (seats_apply_rules(lobby, room, &deadline) ||
             quick_apply_rules(lobby, room, &deadline));
    if (room_is_done(lobby, room, &deadline)) {
        room_destroy(lobby, room, REFUSAL_ROOM_CLOSED, now);
        return;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] != NULL) {
            room_state_send_if_due(lobby, room->seats[side], &deadline);
        }
    }
    if (room->spectators != NULL) {
        update_spectators(lobby, room, &deadline);
    }
    timer_heap_set(&lobby->rooms, &room->timer, deadline.next);
}
