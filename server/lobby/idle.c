#include "server/lobby/parts.h"

static const Micros IDLE_LIMIT_US = 300 * SECOND;
/* A lobby that is called this much later than it asked was stopped, and not merely busy. */
static const Micros OVERSLEPT_US = SECOND;

Member *idle_find_longest(Lobby *lobby, Micros now) {
    if (now <= lobby->none_idle_until_us) {
        return NULL;
    }
    Member *longest = NULL;
    Micros active_us = now;
    for (int i = 0; i < lobby->rooms.count; i++) {
        for (Member *member = room_at(lobby, i)->members; member != NULL; member = member->next) {
            const bool is_host = lobby->options.hosted && member->is_owner;
            if (!is_host && member->client != NULL && member->client->active_us < active_us) {
                longest = member;
                active_us = member->client->active_us;
            }
        }
    }
    lobby->none_idle_until_us = active_us + IDLE_LIMIT_US;
    return now > lobby->none_idle_until_us ? longest : NULL;
}

static void excuse_countdown(Countdown *countdown, Micros downtime_us) {
    countdown->began_us += downtime_us;
    countdown->ends_us += downtime_us;
}

static void excuse_court(Court *court, Micros downtime_us) {
    court->phase_us += downtime_us;
    court->roster_revision++;
    excuse_countdown(&court->time_out.countdown, downtime_us);
    excuse_countdown(&court->call, downtime_us);
    for (Side side = 0; side < SIDE_NONE; side++) {
        excuse_countdown(&court->seat_countdowns[side], downtime_us);
        if (court->absences[side].since_us != NEVER) {
            court->absences[side].since_us += downtime_us;
        }
    }
}

static void excuse_room(Room *room, Micros downtime_us) {
    room->emptied_us += downtime_us;
    cup_excuse(room, downtime_us);
    for (Court *court = room->courts; court != NULL; court = court->next) {
        excuse_court(court, downtime_us);
    }
    for (Member *member = room->members; member != NULL; member = member->next) {
        member->state_us += downtime_us;
        if (member->client != NULL) {
            member->client->downtime_us += downtime_us;
            member->client->active_us += downtime_us;
            member->client->stream.acked_us += downtime_us;
        }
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
