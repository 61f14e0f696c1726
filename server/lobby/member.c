#include "server/lobby/index.h"
#include "server/lobby/parts.h"
#include "shared/protocol/player_name.h"

#include <stdlib.h>
#include <string.h>

/* A link times out after this long without a new acknowledgement. That covers a client that is
 * silent, and one that can send but not receive. */
static const Micros LINK_SILENCE_US = 10 * SECOND;

/* The token starts with the nonce's low bits if it can, so that one index finds a member by
 * either. */
static void draw_token(Lobby *lobby, Member *member) {
    lobby_secure_random(lobby, &member->token, sizeof member->token);
    member->key = (uint32_t)member->join_nonce;
    while (member->key == 0 || index_find(&lobby->by_token, member->key) != NULL) {
        lobby_secure_random(lobby, &member->key, sizeof member->key);
    }
    memcpy(&member->token, &member->key, sizeof member->key);
}

Member *member_create(Lobby *lobby, const Join *join, Ip address, Micros now) {
    Member *member = malloc(sizeof *member);
    if (member == NULL) {
        return NULL;
    }
    *member = (Member){.id = ++lobby->members_admitted,
                       .bot = join->bot,
                       .join_nonce = join->nonce,
                       .level = join->level,
                       .address = address,
                       .link = NO_LINK,
                       .last_received_us = now,
                       .active_us = now,
                       .absent_since_us = NEVER};
    draw_token(lobby, member);
    member->stream.sequence = random_between(&lobby->random, 0, 1 << SEQUENCE_BITS);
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
        member_leave(lobby, member, now);
    }
    address_counts_remove(&lobby->addresses, member->address);
    index_remove(&lobby->by_token, member);
    lobby->member_count--;
    free(member);
}

LobbyEvent member_event(const Member *member, LobbyEventKind kind) {
    return (LobbyEvent){.kind = kind,
                        .room = member->room->id,
                        .address = member->address,
                        .name = member->name.text,
                        .round_trip_us = member->stream.round_trip_us};
}

void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind) {
    lobby_report(lobby, member_event(member, kind));
}

void member_dismiss(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    LobbyEvent event = member_event(member, LOBBY_DISMISSED);
    event.refusal = reason;
    lobby_report(lobby, event);
    member_destroy(lobby, member, reason, now);
}

static bool name_is_taken(const Member *member) {
    for (const Member *other = member->room->members; other != NULL; other = other->next) {
        if (other != member && member_is_listed(other) && other->name_hash == member->name_hash) {
            return true;
        }
    }
    return false;
}

void member_set_name(Member *member, const Name *name) {
    Room *room = member->room;
    member->name = member->wanted_name = name_for_person(name, member->key);
    member->name_hash = name_hash(&member->name);
    for (int number = 2; member_is_listed(member) && name_is_taken(member); number++) {
        member->name = name_numbered(&member->wanted_name, number);
        member->name_hash = name_hash(&member->name);
    }
    room->revision++;
    room->roster_revision += member_has_paddle(member);
}

void member_move(Lobby *lobby, Member *member, Room *to, Micros now) {
    LobbyEvent event = member_event(member, LOBBY_MOVED);
    event.from_room = event.room;
    event.room = to->id;
    lobby_report(lobby, event);
    member_leave(lobby, member, now);
    member_enter(lobby, member, to, now);
}

Micros member_expires_us(const Member *member) {
    return member->last_received_us + member->downtime_us +
           (member->has_token ? REJOIN_WITHIN_US : JOIN_TIMEOUT_US);
}

bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline) {
    if (deadline_reached(deadline, member_expires_us(member))) {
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
