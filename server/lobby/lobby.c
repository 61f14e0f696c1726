#include "server/lobby/parts.h"

#include <stdlib.h>

/* An address may get this many codes wrong at once, and as many passwords: a classroom's typos.
 * After that it gets one guess at each in every gap. */
enum { GUESS_BURST = 30 };
static const Micros GUESS_GAP_US = 6 * SECOND;

static void limit_guesses(Lobby *lobby, AddressRate *rate) {
    rate->key = lobby->addresses.key;
    rate->gap_us = GUESS_GAP_US;
    rate->burst = GUESS_BURST;
}

Lobby *lobby_create(const LobbyOptions *options) {
    Lobby *lobby = calloc(1, sizeof *lobby);
    if (lobby == NULL) {
        return NULL;
    }
    lobby->options = *options;
    lobby->options.points = options->points == 0 ? POINTS_DEFAULT : options->points;
    lobby->options.level = options->level == LEVEL_UNSET ? LEVEL_ADAPTIVE : options->level;
    lobby->due_us = NEVER;
    lobby->random.state = options->seed;
    lobby_secure_random(lobby, &lobby->addresses.key, sizeof lobby->addresses.key);
    limit_guesses(lobby, &lobby->wrong_codes);
    limit_guesses(lobby, &lobby->wrong_passwords);
    while (options->storage.keep_room != NULL && lobby->run == 0) {
        lobby_secure_random(lobby, &lobby->run, sizeof lobby->run);
    }
    lobby->links = calloc((size_t)options->link_count, sizeof(Peer));
    lobby->pending.entries = calloc((size_t)options->link_count + 1, sizeof(TimerEntry));
    lobby->rooms.entries = calloc((size_t)room_capacity(options) + 1, sizeof(TimerEntry));
    if (lobby->links == NULL || lobby->pending.entries == NULL || lobby->rooms.entries == NULL) {
        lobby_destroy(lobby);
        return NULL;
    }
    return lobby;
}

static void close_rooms(Lobby *lobby, Refusal reason, Micros now) {
    lobby->options.storage = (LobbyStorage){0};
    while (lobby->rooms.count > 0) {
        room_destroy(lobby, room_at(lobby, 0), reason, now);
    }
}

void lobby_destroy(Lobby *lobby) {
    if (lobby == NULL) {
        return;
    }
    for (LinkId link = 0; lobby->member_count > 0 && link < lobby->options.link_count; link++) {
        peer_forget(lobby, link);
    }
    close_rooms(lobby, REFUSAL_NONE, 0);
    free(lobby->rooms.entries);
    free(lobby->pending.entries);
    free(lobby->links);
    free(lobby->bans);
    free(lobby->revoked);
    free(lobby);
}

void lobby_open(Lobby *lobby, LinkId link, Ip address, const Proof *proof, Micros now) {
    lobby_lose(lobby, link, now);
    Peer *state = &lobby->links[link];
    *state = (Peer){.open = true, .address = address, .needs_proof = proof != NULL};
    if (proof != NULL) {
        state->proof = *proof;
    }
    timer_heap_set(&lobby->pending, &state->timer, now + JOIN_TIMEOUT_US);
}

void lobby_lose(Lobby *lobby, LinkId link, Micros now) {
    Member *member = lobby->links[link].member;
    idle_excuse_downtime(lobby, now);
    peer_forget(lobby, link);
    if (member != NULL) {
        member_report(lobby, member, LOBBY_DROPPED);
        room_wake(lobby, member->room, now);
    }
}

void lobby_receive(Lobby *lobby, LinkId link, const uint8_t *bytes, size_t size, Micros now) {
    Member *member = lobby->links[link].member;
    Message message;
    if (!lobby->links[link].open) {
        return;
    }
    idle_excuse_downtime(lobby, now);
    if (!message_read(&message, bytes, size) || message.kind == MESSAGE_SNAPSHOT ||
        message.kind == MESSAGE_REFUSAL || message.kind == MESSAGE_ANNOUNCEMENT) {
        lobby_report(
            lobby, (LobbyEvent){.kind = LOBBY_BAD_MESSAGE, .address = lobby->links[link].address});
    } else if (member == NULL) {
        if (message.kind == MESSAGE_JOIN) {
            admission_decide(lobby, link, &message.join, now);
        } else if (message.kind == MESSAGE_GOODBYE) {
            peer_close(lobby, link, REFUSAL_NONE);
        }
    } else if (message.kind == MESSAGE_GOODBYE) {
        member_report(lobby, member, LOBBY_LEFT);
        member_destroy(lobby, member, REFUSAL_NONE, now);
    } else if (message.kind == MESSAGE_INPUT &&
               snapshot_stream_take(&member->stream, &message.input, now)) {
        input_take(lobby, member, &message.input, now);
    }
}

static LinkId first_pending(const Lobby *lobby) {
    return (LinkId)((Peer *)(void *)timer_heap_first(&lobby->pending).timer - lobby->links);
}

Micros lobby_advance(Lobby *lobby, Micros now) {
    idle_excuse_downtime(lobby, now);
    while (timer_heap_first(&lobby->pending).when_us <= now) {
        peer_close(lobby, first_pending(lobby), REFUSAL_NONE);
    }
    while (timer_heap_first(&lobby->rooms).when_us <= now) {
        room_run(lobby, room_of(timer_heap_first(&lobby->rooms).timer), now);
    }
    lobby->due_us =
        min64(timer_heap_first(&lobby->pending).when_us, timer_heap_first(&lobby->rooms).when_us);
    return lobby->due_us;
}

void lobby_drain(Lobby *lobby, Micros until, Micros now) {
    lobby->draining = true;
    lobby->drain_until_us = until;
    /* Wakes every room. A heap whose times are all equal needs no reordering. */
    for (int place = 1; place <= lobby->rooms.count; place++) {
        lobby->rooms.entries[place].when_us = now;
    }
}

bool lobby_drained(const Lobby *lobby) {
    for (int i = 0; lobby->draining && i < lobby->rooms.count; i++) {
        const Room *room = room_at(lobby, i);
        const bool result_is_new = room->phase == ROOM_RESULT && !room->match.frozen &&
                                   lobby->called_us < room->phase_us + RESULT_IN_VIEW_US;
        if (room_is_playing(room) || result_is_new) {
            return false;
        }
    }
    return lobby->draining;
}

void lobby_shut_down(Lobby *lobby, Micros now) {
    const Refusal reason = lobby->run != 0 ? REFUSAL_RESTARTING : REFUSAL_SHUT_DOWN;
    for (int i = 0; i < lobby->rooms.count; i++) {
        saving_keep(lobby, room_at(lobby, i));
    }
    close_rooms(lobby, reason, now);
    while (lobby->pending.count > 0) {
        peer_close(lobby, first_pending(lobby), reason);
    }
}

int lobby_players(const Lobby *lobby) {
    return lobby->member_count;
}

int lobby_rooms(const Lobby *lobby) {
    return lobby->rooms.count;
}

LobbyCounts lobby_count(const Lobby *lobby) {
    LobbyCounts counts = {.players = lobby->member_count, .rooms = lobby->rooms.count};
    for (int i = 0; i < lobby->rooms.count; i++) {
        const Room *room = room_at(lobby, i);
        counts.spectators += room_spectators(room);
        counts.matches += room_is_playing(room);
        for (Side side = 0; side < SIDE_NONE; side++) {
            counts.computer_seats += room->match.seats[side].occupant != OCCUPANT_PLAYER;
            counts.held_seats += room->seats[side] != NULL && room->seats[side]->link == NO_LINK;
        }
    }
    return counts;
}
