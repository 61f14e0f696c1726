#include "server/lobby/parts.h"

/* Watchers are served together, at their own interval and after the players, so that nothing they
 * do or fail to do changes when a player is sent a snapshot. */
static void serve_watchers(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (court->watchers_event == court->match.event_number &&
        !deadline_reached(deadline, court->watchers_us)) {
        return;
    }
    court->watchers_event = court->match.event_number;
    court->watchers_us = now + ticks_to_us(GAP_MOVING) + 1;
    deadline_reached(deadline, court->watchers_us);
    NextDeadline unused = {now, NEVER};
    for (Member *next = court->room->members; next != NULL;) {
        Member *member = next;
        next = next->next;
        if (member->court != court || member->side != SIDE_NONE) {
            continue;
        }
        if (member_expire(lobby, member, &unused)) {
            deadline->next = now;
        } else {
            sending_serve(lobby, member, &unused);
        }
    }
}

static bool format_applies_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Format *format = court->room->format;
    return format->apply_court_rules != NULL && format->apply_court_rules(lobby, court, deadline);
}

void court_run(Lobby *lobby, Court *court, Micros now) {
    NextDeadline deadline;
    do {
        deadline = (NextDeadline){now, NEVER};
        court_update_freeze(court, &deadline);
        deadline_reached(&deadline, series_advance(lobby, court, now));
    } while (seats_apply_rules(lobby, court, &deadline) ||
             absence_apply_rules(lobby, court, &deadline) ||
             time_out_apply_rules(court, &deadline) ||
             format_applies_rules(lobby, court, &deadline));
    if (room_publish(lobby, court->room)) {
        room_wake(lobby, court->room, now);
    }
    saving_keep_score(lobby, court);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = court->seats[side];
        if (member != NULL && member->client != NULL) {
            sending_serve(lobby, member, &deadline);
            /* That is when the rules, and the other screens, take it to be gone. */
            deadline_reached(&deadline, member->client->last_received_us + SILENCE_US);
        }
    }
    if (court->watchers > 0) {
        serve_watchers(lobby, court, &deadline);
    }
    timer_heap_set(&lobby->courts, &court->timer, deadline.next);
}

/* A private room stays awake for a minute after its last client, so that its code still works. */
static bool is_deserted(const Lobby *lobby, const Room *room, NextDeadline *deadline) {
    if (room->client_count > 0) {
        return false;
    }
    return !room_is_private(room) || lobby->rooms.count > lobby->options.max_players ||
           deadline_reached(deadline, room->emptied_us + SEAT_HOLD_SECONDS * SECOND);
}

void room_run(Lobby *lobby, Room *room, Micros now) {
    NextDeadline deadline;
    do {
        deadline = (NextDeadline){now, NEVER};
    } while (room->format->apply_room_rules != NULL &&
             room->format->apply_room_rules(lobby, room, &deadline));
    room_publish(lobby, room);
    const bool deserted = is_deserted(lobby, room, &deadline);
    if (room_is_private(room) ? deserted && room->member_count == 0
                              : court_players(room->courts) == 0) {
        room_destroy(lobby, room, REFUSAL_NOTHING_TO_WATCH, now);
    } else if (deserted) {
        timer_heap_cancel(&lobby->rooms, &room->timer);
    } else {
        timer_heap_set(&lobby->rooms, &room->timer, deadline.next);
    }
}
