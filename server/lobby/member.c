#include "server/lobby/index.h"
#include "server/lobby/state.h"

#include <stdlib.h>
#include <string.h>

/* Without a new acknowledgement, whether the client is silent or only deaf. */
static const Micros LINK_SILENCE_US = 10 * SECOND;
static const Micros FIRST_ANSWER_US = 4 * SECOND;
/* Beyond the promised hold, so that a link which comes back at its very end has time to rejoin. */
static const Micros REJOIN_GRACE_US = 8 * SECOND;
enum { REFUSAL_COPIES = 3 };

void lobby_report(Lobby *lobby, LobbyEvent event) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    if (hooks->event != NULL) {
        hooks->event(hooks->context, &event);
    }
}

void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind) {
    lobby_report(lobby, (LobbyEvent){.kind = kind,
                                     .room = member->room->id,
                                     .address = member->address,
                                     .name = member->name.text,
                                     .round_trip_us = member->stream.round_trip_us});
}

void peer_send(Lobby *lobby, LinkId link, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    const size_t size = message_write(message, bytes);
    if (size > 0) {
        lobby->options.hooks.send(lobby->options.hooks.context, link, bytes, size);
    }
}

void peer_forget(Lobby *lobby, LinkId link) {
    Peer *state = &lobby->links[link];
    if (state->member != NULL) {
        state->member->link = NO_LINK;
    }
    timer_heap_cancel(&lobby->pending, &state->timer);
    *state = (Peer){0};
}

void peer_close(Lobby *lobby, LinkId link, Refusal why) {
    for (int copy = 0; why != REFUSAL_NONE && copy < REFUSAL_COPIES; copy++) {
        peer_send(lobby, link, &(Message){.kind = MESSAGE_REFUSAL, .refusal = why});
    }
    peer_forget(lobby, link);
    lobby->options.hooks.close(lobby->options.hooks.context, link);
}

Member *member_create(Lobby *lobby, const Join *join, Ip address) {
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
    member->stream.sequence = random_between(&lobby->random, 0, 1 << SEQUENCE_BITS);
    member->address = address;
    if (!index_add(&lobby->by_token, member) || !address_counts_add(&lobby->addresses, address)) {
        index_remove(&lobby->by_token, member);
        free(member);
        return NULL;
    }
    lobby->member_count++;
    return member;
}

void member_destroy(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    if (member->link != NO_LINK) {
        peer_close(lobby, member->link, reason);
    }
    if (member->room != NULL) {
        room_leave(lobby, member, now);
    }
    address_counts_remove(&lobby->addresses, member->address);
    index_remove(&lobby->by_token, member);
    lobby->member_count--;
    free(member);
}

bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros hold_us =
        member->has_token ? SEAT_HOLD_SECONDS * SECOND + REJOIN_GRACE_US : FIRST_ANSWER_US;
    if (deadline_reached(deadline, member->last_received_us + hold_us)) {
        member_report(lobby, member, LOBBY_EXPIRED);
        member_destroy(lobby, member, REFUSAL_NONE, deadline->now);
        return true;
    }
    if (member->link != NO_LINK &&
        deadline_reached(deadline, member->stream.acked_us + LINK_SILENCE_US)) {
        member_report(lobby, member, LOBBY_DROPPED);
        peer_close(lobby, member->link, REFUSAL_NONE);
    }
    return false;
}
