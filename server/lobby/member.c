#include "server/lobby/index.h"
#include "server/lobby/parts.h"
#include "shared/protocol/player_name.h"

#include <stdlib.h>
#include <string.h>

/* A link times out after this long without a new acknowledgement. That covers a client that is
 * silent, and one that can send but not receive. */
static const Micros LINK_SILENCE_US = 10 * SECOND;

static void set_token(Member *member, const Token *token) {
    member->token = *token;
    memcpy(&member->token_start, token, sizeof member->token_start);
}

static void draw_token(Lobby *lobby, Member *member) {
    do {
        Token token;
        lobby_secure_random(lobby, &token, sizeof token);
        set_token(member, &token);
    } while (index_find(&lobby->by_token, member->token_start) != NULL);
}

Member *member_create(Lobby *lobby, const KeyHash *person, const Token *token) {
    Member *member = calloc(1, sizeof *member);
    if (member == NULL) {
        return NULL;
    }
    member->id = ++lobby->members_admitted;
    member->slot = NO_SLOT;
    if (token != NULL) {
        set_token(member, token);
    } else {
        draw_token(lobby, member);
    }
    if (!person_add_member(lobby, person, member) || !index_add(&lobby->by_token, member)) {
        person_remove_member(lobby, member);
        free(member);
        return NULL;
    }
    return member;
}

bool member_add_client(Lobby *lobby, Member *member, Ip address, Micros now) {
    Client *client = malloc(sizeof *client);
    if (client == NULL || !address_counts_add(&lobby->addresses, address)) {
        free(client);
        return false;
    }
    *client = (Client){.link = NO_LINK, .last_received_us = now, .active_us = now};
    client->stream.sequence = random_between(&lobby->random, 0, 1 << SEQUENCE_BITS);
    member->client = client;
    member->address = address;
    timer_heap_cancel(&lobby->remembered, &member->memory);
    lobby->client_count++;
    if (member->room != NULL) {
        member->room->client_count++;
        member->room->revision++;
        room_wake(lobby, member->room, now);
    }
    return true;
}

static Micros last_heard_us(const Client *client) {
    return client->last_received_us + client->downtime_us;
}

static void remove_client(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    Client *client = member->client;
    if (client == NULL) {
        return;
    }
    if (client->link != NO_LINK) {
        peer_close(lobby, client->link, reason);
    }
    member->last_heard_us = last_heard_us(client);
    Room *room = member->room;
    if (room != NULL) {
        room->client_count--;
        room->emptied_us = max64(room->emptied_us, member->last_heard_us);
        room->revision++;
        court_wake(lobby, member->court, now);
    }
    address_counts_remove(&lobby->addresses, member->address);
    lobby->client_count--;
    member->client = NULL;
    free(client);
}

void member_destroy(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    if (member->room != NULL) {
        /* While it still has its client, so that the match is not taken to have been frozen. */
        member_become(lobby, member, MEMBER_WATCHING, now);
    }
    remove_client(lobby, member, reason, now);
    if (member->room != NULL) {
        member_leave(lobby, member, now);
    }
    timer_heap_cancel(&lobby->remembered, &member->memory);
    unsaved_delete(lobby, &member->saved);
    person_remove_member(lobby, member);
    index_remove(&lobby->by_token, member);
    free(member);
}

LobbyEvent member_event(const Member *member, LobbyEventKind kind) {
    const Client *client = member->client;
    return (LobbyEvent){.kind = kind,
                        .room = member->room->id,
                        .address = member->address,
                        .name = member->name.text,
                        .round_trip_us = client != NULL ? client->stream.round_trip_us : 0};
}

void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind) {
    lobby_report(lobby, member_event(member, kind));
}

/* For a member who has not come back. */
static void forget(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    if (member->side != SIDE_NONE && reason == REFUSAL_NONE) {
        member_report(lobby, member, LOBBY_EXPIRED);
    }
    if (member->client != NULL || member->slot != NO_SLOT) {
        people_tell_of(lobby, member, NEWS_LEFT);
    }
    member_destroy(lobby, member, reason, now);
}

static Member *remembered_first(const Lobby *lobby) {
    return OWNER_OF(timer_heap_first(&lobby->remembered).timer, Member, memory);
}

void members_forget_old(Lobby *lobby, Micros now) {
    while (lobby->remembered.count > memory_capacity(&lobby->options) ||
           (lobby->remembered.count > 0 && timer_heap_first(&lobby->remembered).when_us <= now)) {
        forget(lobby, remembered_first(lobby), REFUSAL_NONE, now);
    }
}

/* Nobody is freed here, since the caller may be walking the room's members. Whoever must go is
 * made due, and members_forget_old does the rest in this pass. */
void member_remember(Lobby *lobby, Member *member, Micros heard_us, Micros now) {
    member->last_heard_us = heard_us;
    timer_heap_set(&lobby->remembered, &member->memory, heard_us + MEMORY_US);
    Member *longest = member;
    int count = 0;
    for (Member *each = member->room->members; each != NULL; each = each->next) {
        if (each->memory.place != 0 &&
            lobby->remembered.entries[each->memory.place].when_us > now) {
            count++;
            longest = each->last_heard_us < longest->last_heard_us ? each : longest;
        }
    }
    if (count > ROOM_MEMORY_LIMIT) {
        timer_heap_set(&lobby->remembered, &longest->memory, now);
    }
}

static bool can_be_remembered(const Member *member) {
    return member->room->format->keeps_places && !member->onlooker && member->has_answered;
}

void member_let_go(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    if (!can_be_remembered(member)) {
        forget(lobby, member, reason, now);
        return;
    }
    remove_client(lobby, member, reason, now);
    member_remember(lobby, member, member->last_heard_us, now);
}

void member_quit(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    member_report(lobby, member, LOBBY_LEFT);
    people_tell_of(lobby, member, NEWS_LEFT);
    const bool queued = member->state == MEMBER_QUEUED || member->state == MEMBER_CALLED;
    if (!room_is_private(member->room) || !can_be_remembered(member) ||
        (!queued && member->wins == 0)) {
        member_destroy(lobby, member, reason, now);
        return;
    }
    if (member->state != MEMBER_QUEUED) {
        member_become(lobby, member, queued ? MEMBER_QUEUED : MEMBER_WATCHING, now);
    }
    member->has_left = true;
    member->room->revision++;
    room_wake(lobby, member->room, now);
    member_let_go(lobby, member, reason, now);
}

void member_dismiss(Lobby *lobby, Member *member, Refusal reason, Ip barred, Micros now) {
    LobbyEvent event = member_event(member, LOBBY_DISMISSED);
    event.refusal = reason;
    lobby_report(lobby, event);
    people_tell_of(lobby, member, NEWS_REMOVED);
    if (member->room->format->dismiss != NULL) {
        member->room->format->dismiss(lobby, member, now);
    }
    dismissals_add(lobby, member, reason, barred, now);
    member_destroy(lobby, member, reason, now);
}

/* Someone who has left holds no name, and is numbered if it is taken when they come back. */
static bool name_is_taken(const Member *member) {
    for (const Member *other = member->room->members; other != NULL; other = other->next) {
        if (other != member && !other->onlooker && !other->has_left &&
            other->name_hash == member->name_hash) {
            return true;
        }
    }
    return false;
}

void member_set_name(Member *member, const Name *name) {
    member->name = member->wanted_name = name_for_person(name, member->token_start);
    member->name_hash = name_hash(&member->name);
    for (int number = 2; !member->onlooker && !member->has_left && name_is_taken(member);
         number++) {
        member->name = name_numbered(&member->wanted_name, number);
        member->name_hash = name_hash(&member->name);
    }
    member->room->revision++;
    member->court->roster_revision += member_has_paddle(member);
}

void member_move(Lobby *lobby, Member *member, Room *to, Micros now) {
    LobbyEvent event = member_event(member, LOBBY_MOVED);
    event.from_room = event.room;
    event.room = to->id;
    lobby_report(lobby, event);
    member_leave(lobby, member, now);
    member_enter(lobby, member, to, now);
    member->client->was_moved = true;
    people_start_sending(member);
}

Micros member_expires_us(const Member *member) {
    return last_heard_us(member->client) +
           (member->has_answered ? REJOIN_WITHIN_US : JOIN_TIMEOUT_US);
}

bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Client *client = member->client;
    if (client == NULL) {
        return false;
    }
    if (deadline_reached(deadline, member_expires_us(member))) {
        member_let_go(lobby, member, REFUSAL_NONE, deadline->now);
        return true;
    }
    if (client->link != NO_LINK &&
        deadline_reached(deadline, client->stream.acked_us + LINK_SILENCE_US)) {
        member_report(lobby, member, LOBBY_DROPPED);
        peer_close(lobby, client->link, REFUSAL_NONE);
        room_wake(lobby, member->room, deadline->now);
    }
    return false;
}
