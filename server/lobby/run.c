#include "server/lobby/parts.h"

/* Spectators are served together, at their own interval and after the players, so that nothing
 * they do or fail to do changes when a player is sent a snapshot. */
static void serve_spectators(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (room->spectators_event == room->match.event_number &&
        !deadline_reached(deadline, room->spectators_us)) {
        return;
    }
    room->spectators_event = room->match.event_number;
    room->spectators_us = now + ticks_to_us(GAP_MOVING) + 1;
    deadline_reached(deadline, room->spectators_us);
    NextDeadline unused = {now, NEVER};
    for (Member *next = room->members; next != NULL;) {
        Member *member = next;
        next = next->next;
        if (member->side == SIDE_NONE && !member_expire(lobby, member, &unused)) {
            room_state_send_if_due(lobby, member, &unused);
        }
    }
}

/* It is repeated every second, for those who lost it or have just come in. */
static void announce(Lobby *lobby, Room *room, Micros now) {
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->link != NO_LINK && now >= member->announced_us + SECOND) {
            member->announced_us = now;
            Message message = {.kind = MESSAGE_ANNOUNCEMENT, .announcement = lobby->announcement};
            message.announcement.remaining_ms =
                (int)((lobby->announcement_ends_us - now) / MILLISECOND);
            peer_send(lobby, member->link, &message);
        }
    }
}

/* A private room outlasts its members, so that its invite still works. */
static bool room_is_done(const Lobby *lobby, const Room *room, NextDeadline *deadline) {
    if (room->kind != ROOM_PRIVATE) {
        return room_players(room) == 0;
    }
    return room->member_count == 0 &&
           (lobby->rooms.count > lobby->options.max_players ||
            deadline_reached(deadline, room->emptied_us + SEAT_HOLD_SECONDS * SECOND));
}

void room_run(Lobby *lobby, Room *room, Micros now) {
    NextDeadline deadline;
    do {
        deadline = (NextDeadline){now, NEVER};
        room_update_freeze(room, &deadline);
        deadline_reached(&deadline, match_advance(&room->match, now));
        series_take_outcomes(lobby, room, now);
    } while (seats_apply_rules(lobby, room, &deadline) ||
             absence_apply_rules(lobby, room, &deadline) || time_out_apply_rules(room, &deadline) ||
             queue_apply_rules(lobby, room, &deadline) ||
             quick_apply_rules(lobby, room, &deadline));
    if (room_is_done(lobby, room, &deadline)) {
        room_destroy(lobby, room, REFUSAL_NOTHING_TO_WATCH, now);
        return;
    }
    owner_update_moderator(room);
    saving_keep_if_changed(lobby, room);
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] != NULL) {
            room_state_send_if_due(lobby, room->seats[side], &deadline);
        }
    }
    if (room_spectators(room) > 0) {
        serve_spectators(lobby, room, &deadline);
    }
    if (now < lobby->announcement_ends_us) {
        announce(lobby, room, now);
    }
    timer_heap_set(&lobby->rooms, &room->timer, deadline.next);
}
