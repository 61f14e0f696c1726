#include "server/lobby/parts.h"

static const Micros IDLE_LIMIT_US = 300 * SECOND;
/* A lobby that is called this much later than it asked was stopped, and not merely busy. */
static const Micros OVERSLEPT_US = SECOND;

Member *idle_find_longest(Lobby *lobby, Micros now) {
    if (now <= lobby->none_idle_until_us) {
        return NULL;
    }
    Member *longest = NULL;
    for (int i = 0; i < lobby->rooms.count; i++) {
        for (Member *member = room_at(lobby, i)->members; member != NULL; member = member->next) {
            const bool is_host = lobby->options.hosted && member->is_owner;
            if (!is_host && (longest == NULL || member->active_us < longest->active_us)) {
                longest = member;
            }
        }
    }
    lobby->none_idle_until_us = (longest == NULL ? now : longest->active_us) + IDLE_LIMIT_US;
    return now > lobby->none_idle_until_us ? longest : NULL;
}

static void excuse_room(Room *room, Micros downtime_us) {
    room->emptied_us += downtime_us;
    room->phase_us += downtime_us;
    room->time_out.ends_us += downtime_us;
    room->roster_revision++;
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->downtime_us += downtime_us;
        member->active_us += downtime_us;
        member->state_us += downtime_us;
        member->stream.acked_us += downtime_us;
        member->absent_since_us += member->absent_since_us == NEVER ? 0 : downtime_us;
    }
}

void idle_excuse_downtime(Lobby *lobby, Micros now) {
    if (now - OVERSLEPT_US > lobby->due_us) {
        for (int i = 0; i < lobby->rooms.count; i++) {
            excuse_room(room_at(lobby, i), now - lobby->called_us);
        }
        lobby->due_us = now;
    }
    lobby->called_us = now;
}
