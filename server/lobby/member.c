#include "server/lobby/index.h"
#include "server/lobby/state.h"

#include <stdlib.h>
#include <string.h>

/* Without a new acknowledgement, whether the client is silent or only deaf. */
static const Micros LINK_SILENCE_US = 10 * SECOND;
static const Micros FIRST_ANSWER_US = 4 * SECOND;
/* Beyond the promised hold, so that a link which comes back at its very end has time to rejoin. */
static const Micros REJOIN_GRACE_US = 8 * SECOND;
enum { FAREWELL_COPIES = 3 };

void lobby_report(Lobby *lobby, LobbyEvent event) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    if (hooks->event != NULL) {
        hooks->event(hooks->context, &event);
    }
}

void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind) {
    lobby_report(lobby, (LobbyEvent){.kind = kind,
                                     .room = member->room->serial,
                                     .address = member->crowd->key,
                                     .name = member->name.text,
                                     .round_trip_us = member->feed.round_trip_us});
}

void caller_send(Lobby *lobby, LinkId link, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size = message_write(message, bytes);
    if (size > 0) {
        lobby->options.hooks.send(lobby->options.hooks.context, link, bytes, size);
    }
}

void caller_forget(Lobby *lobby, LinkId link) {
    Caller *state = &lobby->links[link];
    if (state->member != NULL) {
        state->member->link = NO_LINK;
    }
    agenda_cancel(&lobby->strangers, &state->appointment);
    *state = (Caller){0};
}

void caller_close(Lobby *lobby, LinkId link, Refusal why) {
    for (int copy = 0; why != REFUSAL_NONE && copy < FAREWELL_COPIES; copy++) {
        caller_send(lobby, link, &(Message){.kind = MESSAGE_REFUSAL, .refusal = why});
    }
    caller_forget(lobby, link);
    lobby->options.hooks.close(lobby->options.hooks.context, link);
}

static Crowd *join_crowd(Lobby *lobby, uint32_t address) {
    Crowd *crowd = index_find(&lobby->by_address, address);
    if (crowd == NULL) {
        crowd = malloc(sizeof *crowd);
        if (crowd == NULL) {
            return NULL;
        }
        *crowd = (Crowd){.key = address};
        if (!index_add(&lobby->by_address, crowd)) {
            free(crowd);
            return NULL;
        }
    }
    crowd->members++;
    return crowd;
}

Member *member_create(Lobby *lobby, const Join *join, uint32_t address) {
    Member *member = malloc(sizeof *member);
    if (member == NULL) {
        return NULL;
    }
    *member = (Member){.name = join->name, .level = join->level, .link = NO_LINK};
    do {
        lobby->options.hooks.secure_random(lobby->options.hooks.context, &member->token,
                                           sizeof member->token);
        memcpy(&member->key, &member->token, sizeof member->key);
    } while (index_find(&lobby->by_token, member->key) != NULL);
    member->feed.serial = random_between(&lobby->random, 0, 1 << SERIAL_BITS);
    member->crowd = index_add(&lobby->by_token, member) ? join_crowd(lobby, address) : NULL;
    if (member->crowd == NULL) {
        index_remove(&lobby->by_token, member);
        free(member);
        return NULL;
    }
    lobby->member_count++;
    return member;
}

void member_destroy(Lobby *lobby, Member *member, Refusal farewell, Micros now) {
    if (member->link != NO_LINK) {
        caller_close(lobby, member->link, farewell);
    }
    if (member->room != NULL) {
        room_leave(lobby, member, now);
    }
    if (--member->crowd->members == 0) {
        index_remove(&lobby->by_address, member->crowd);
        free(member->crowd);
    }
    index_remove(&lobby->by_token, member);
    lobby->member_count--;
    free(member);
}

bool member_expire(Lobby *lobby, Member *member, Alarm *alarm) {
    const Micros hold_us =
        member->has_token ? SEAT_HOLD_SECONDS * SECOND + REJOIN_GRACE_US : FIRST_ANSWER_US;
    if (alarm_reached(alarm, member->heard_us + hold_us)) {
        member_report(lobby, member, LOBBY_EXPIRED);
        member_destroy(lobby, member, REFUSAL_NONE, alarm->now);
        return true;
    }
    if (member->link != NO_LINK && alarm_reached(alarm, member->feed.acked_us + LINK_SILENCE_US)) {
        member_report(lobby, member, LOBBY_DROPPED);
        caller_close(lobby, member->link, REFUSAL_NONE);
    }
    return false;
}
