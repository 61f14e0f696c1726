#include "server/lobby/state.h"

/* A newcomer waits this long for the point to end. */
static const Micros SEAT_WAIT_US = 5 * SECOND;
/* A point, or a result, stays on the screen for this long before a newcomer's match cuts in. */
static const Micros POINT_IN_VIEW_US = 700 * MILLISECOND;
static const Micros RESULT_IN_VIEW_US = 2500 * MILLISECOND;
static const Micros REMATCH_TIMEOUT_US = 30 * SECOND;

Side seats_open_side(const Room *room, NextDeadline *deadline) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] == NULL) {
            return side;
        }
    }
    const MatchEvent *event = match_last_event(&room->match);
    if (event_ends_match(event) &&
        deadline_reached(deadline, event->born_us + REMATCH_TIMEOUT_US)) {
        for (Side side = SIDE_NONE; side-- > 0;) {
            if (!room->seats[side]->wants_rematch && !room->seats[side]->waiting) {
                return side;
            }
        }
    }
    return SIDE_NONE;
}

static Micros seating_time_us(const Match *match, const Member *newcomer, const Member *first,
                              Micros now) {
    const MatchEvent *event = match_last_event(match);
    Micros break_us = NEVER;
    if (first == NULL || first->paused || match->frozen || event->kind == EVENT_WAIT) {
        break_us = now;
    } else if (event_ends_match(event)) {
        break_us = event->born_us + RESULT_IN_VIEW_US;
    } else if (event->flight.serve && now < match->launch_us) {
        break_us = event->kind == EVENT_SERVE ? event->born_us + POINT_IN_VIEW_US : now;
    }
    return min64(break_us, newcomer->since_us + SEAT_WAIT_US);
}

static bool seat_newcomer(Room *room, Member *member, NextDeadline *deadline) {
    Member *first = room->seats[side_other(member->side)];
    if (!deadline_reached(deadline, seating_time_us(&room->match, member, first, deadline->now))) {
        return false;
    }
    member->waiting = false;
    member->since_us = deadline->now;
    if (first != NULL) {
        first->needs_key |= first->away;
        first->since_us = deadline->now;
    }
    match_wait(&room->match, deadline->now);
    match_give_seat(&room->match, member->side, OCCUPANT_PLAYER, deadline->now);
    return true;
}

static bool update_stand_in(Lobby *lobby, Room *room, Member *member, NextDeadline *deadline) {
    Match *match = &room->match;
    const Seat *seat = &match->seats[member->side];
    if (match->frozen) {
        return false;
    }
    if (seat->occupant == OCCUPANT_PLAYER) {
        const Micros silent_since_us = max64(member->last_received_us, match->excused_us);
        if (!seat->late && !deadline_reached(deadline, silent_since_us + SILENCE_US)) {
            return false;
        }
        member_report(lobby, member, LOBBY_STOOD_IN);
        match_give_seat(match, member->side, OCCUPANT_STAND_IN, deadline->now);
        return true;
    }
    /* Naming the stand-in's epoch shows that the link works both ways again. */
    if (member->epoch_seen != seat->epoch || !member_present(member, deadline->now) ||
        !match_can_hand_back(match, member->side, deadline->now)) {
        return false;
    }
    match_give_seat(match, member->side, OCCUPANT_PLAYER, deadline->now);
    return true;
}

static bool start_match(Lobby *lobby, Room *room, Micros now) {
    const MatchEvent *event = match_last_event(&room->match);
    if (event_has_flight(event) || lobby->draining || room->match.frozen) {
        return false;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Member *member = room->seats[side];
        if (member != NULL && (member->waiting || member->needs_key ||
                               (event_ends_match(event) && !member->wants_rematch))) {
            return false;
        }
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] != NULL) {
            room->seats[side]->wants_rematch = false;
        }
    }
    match_start(&room->match, now);
    lobby_report(lobby, (LobbyEvent){.kind = LOBBY_MATCH_STARTED, .room = room->id});
    return true;
}

bool seats_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = room->seats[side];
        if (member != NULL &&
            (member_expire(lobby, member, deadline) ||
             (member->waiting ? seat_newcomer(room, member, deadline)
                              : update_stand_in(lobby, room, member, deadline)))) {
            return true;
        }
    }
    return start_match(lobby, room, deadline->now);
}

static void accept_offer(Lobby *lobby, Member *spectator, Micros now) {
    Room *room = spectator->room;
    const Side side = seats_open_side(room, &(NextDeadline){now, NEVER});
    if (side == SIDE_NONE) {
        return;
    }
    Member *displaced = room->seats[side];
    if (displaced != NULL) {
        room_leave(lobby, displaced, now);
    }
    room_claim_seat(spectator, side, now);
    if (displaced != NULL) {
        room_enter(lobby, room, displaced, now);
    }
    room_wake(lobby, room, now);
}

static void take_answers(Lobby *lobby, Member *member, const Input *input, Micros now) {
    const RoomState room_state = room_state_of(lobby, member, now);
    const Prompt answered = input->answer == room_state.prompt ? input->answer : PROMPT_NONE;
    if (answered == PROMPT_SEAT_OFFERED) {
        accept_offer(lobby, member, now);
    } else if (answered == PROMPT_REMATCH) {
        member->wants_rematch = true;
    } else if (answered == PROMPT_READY || answered == PROMPT_UNPAIRED) {
        member->needs_key = false;
        member->unpaired = false;
    }
    if (input->end_match && room_state.can_end_match) {
        Member *absent = member->room->seats[side_other(member->side)];
        match_end(&member->room->match, now);
        member_report(lobby, absent, LOBBY_EXPIRED);
        member_destroy(lobby, absent, REFUSAL_SEAT_GONE, now);
    }
}

void seats_take_input(Lobby *lobby, Member *member, const Input *input, Micros now) {
    Room *room = member->room;
    const bool seated = member->side != SIDE_NONE;
    if (seated) {
        /* Before the member counts as heard: if nobody was, perhaps because this very process was
         * stopped, then the match has been held all that while, and nobody is late. */
        room_update_freeze(room, &(NextDeadline){now, NEVER});
    }
    member->last_received_us = now;
    member->has_token = true;
    member->paused = input->paused;
    member->away = input->away;
    member->epoch_seen = (uint8_t)input->epoch;
    if (seated) {
        room_update_freeze(room, &(NextDeadline){now, NEVER});
        Seat *seat = &room->match.seats[member->side];
        if (seat->occupant == OCCUPANT_PLAYER) {
            seat->round_trip_us = min64(member->stream.round_trip_us + 2 * member->stream.jitter_us,
                                        ROUND_TRIP_LIMIT_MS * MILLISECOND);
            match_input(&room->match, member->side, input, now);
        }
        room_wake(lobby, room, now);
    }
    if (input->answer != PROMPT_NONE || input->end_match) {
        take_answers(lobby, member, input, now);
    }
}
