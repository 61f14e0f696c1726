#include "server/lobby/parts.h"

#include <stdlib.h>

/* An address may get this many codes wrong at once, and as many passwords: a classroom's typos.
 * After that it gets one guess at each in every gap. */
enum { GUESS_BURST = 30 };
static const Micros GUESS_GAP_US = 6 * SECOND;

/* A drain waits this long after the last point, so that the result is seen. */
static const Micros LAST_RESULT_US = 2500 * MILLISECOND;

static void limit_guesses(Lobby *lobby, AddressRate *rate) {
    rate->key = lobby->addresses.key;
    rate->gap_us = GUESS_GAP_US;
    rate->burst = GUESS_BURST;
}

static bool make_heap(TimerHeap *heap, int capacity) {
    heap->entries = calloc((size_t)capacity + 1, sizeof(TimerEntry));
    return heap->entries != NULL;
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
    while (options->storage.keep_records != NULL && !options->storage.tables_only &&
           lobby->run == 0) {
        lobby_secure_random(lobby, &lobby->run, sizeof lobby->run);
    }
    lobby->links = calloc((size_t)options->link_count, sizeof(Peer));
    /* Every client may go in one pass, before the oldest of the remembered are forgotten. */
    const int remembered = memory_capacity(options) + options->max_players + 1;
    if (lobby->links == NULL || !make_heap(&lobby->pending, options->link_count) ||
        !make_heap(&lobby->rooms, room_capacity(options)) ||
        !make_heap(&lobby->courts, court_capacity(options)) ||
        !make_heap(&lobby->remembered, remembered) || !make_heap(&lobby->owed, OWED_RESULT_LIMIT)) {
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
    while (lobby->remembered.count > 0) {
        room_destroy(lobby, remembered_at(lobby, 0)->room, reason, now);
    }
}

void lobby_destroy(Lobby *lobby) {
    if (lobby == NULL) {
        return;
    }
    for (LinkId link = 0; lobby->client_count > 0 && link < lobby->options.link_count; link++) {
        peer_forget(lobby, link);
    }
    close_rooms(lobby, REFUSAL_NONE, 0);
    persons_forget_old_results(lobby, NEVER);
    free(lobby->dismissals.each);
    free(lobby->unsaved.each);
    free(lobby->owed.entries);
    free(lobby->remembered.entries);
    free(lobby->courts.entries);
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
        court_wake(lobby, member->court, now);
    }
}

void lobby_receive(Lobby *lobby, LinkId link, const uint8_t *bytes, size_t size, Micros now) {
    Member *member = lobby->links[link].member;
    Message message;
    if (!lobby->links[link].open) {
        return;
    }
    idle_excuse_downtime(lobby, now);
    if (!message_read(&message, bytes, size) || message.kind >= MESSAGE_SNAPSHOT) {
        lobby_report(
            lobby, (LobbyEvent){.kind = LOBBY_BAD_MESSAGE, .address = lobby->links[link].address});
    } else if (member == NULL) {
        if (message.kind == MESSAGE_JOIN) {
            members_forget_old(lobby, now);
            admission_decide(lobby, link, &message.join, now);
        } else if (message.kind == MESSAGE_GOODBYE) {
            peer_close(lobby, link, REFUSAL_NONE);
        }
    } else if (message.kind == MESSAGE_GOODBYE) {
        /* A contact that came just before the goodbye is the player's own, and is judged first. */
        series_advance(lobby, member->court, now);
        member_quit(lobby, member, REFUSAL_NONE, now);
    } else if (message.kind == MESSAGE_INPUT &&
               snapshot_stream_take(&member->client->stream, &message.input, now)) {
        input_take(lobby, member, &message.input, now);
    }
}

static LinkId first_pending(const Lobby *lobby) {
    return (LinkId)((Peer *)(void *)timer_heap_first(&lobby->pending).timer - lobby->links);
}

/* An empty server must wake too, or it would keep names and addresses for longer than it says. */
static Micros next_forgetting_us(const Lobby *lobby) {
    const Micros member_us = timer_heap_first(&lobby->remembered).when_us;
    const Micros result_us = timer_heap_first(&lobby->owed).when_us;
    return min64(min64(member_us, result_us), dismissals_due_us(lobby));
}

Micros lobby_advance(Lobby *lobby, Micros now) {
    idle_excuse_downtime(lobby, now);
    while (timer_heap_first(&lobby->pending).when_us <= now) {
        peer_close(lobby, first_pending(lobby), REFUSAL_NONE);
    }
    persons_forget_old_results(lobby, now);
    dismissals_forget_old(lobby, now);
    /* A room runs once its courts have settled, and may wake them again. */
    for (;;) {
        members_forget_old(lobby, now);
        const TimerEntry court = timer_heap_first(&lobby->courts);
        const TimerEntry room = timer_heap_first(&lobby->rooms);
        if (court.when_us <= now) {
            court_run(lobby, OWNER_OF(court.timer, Court, timer), now);
        } else if (room.when_us <= now) {
            room_run(lobby, OWNER_OF(room.timer, Room, timer), now);
        } else {
            lobby->due_us = min64(court.when_us, room.when_us);
            break;
        }
    }
    unsaved_flush(lobby);
    lobby->due_us = min64(lobby->due_us, timer_heap_first(&lobby->pending).when_us);
    return min64(lobby->due_us, next_forgetting_us(lobby));
}

void lobby_drain(Lobby *lobby, Micros until, Micros now) {
    lobby->draining = true;
    lobby->drain_until_us = until;
    /* Wakes every court. A heap whose times are all equal needs no reordering. */
    for (int place = 1; place <= lobby->courts.count; place++) {
        lobby->courts.entries[place].when_us = now;
    }
}

bool lobby_drained(const Lobby *lobby) {
    for (int i = 0; lobby->draining && i < lobby->courts.count; i++) {
        const Court *court = court_at(lobby, i);
        const bool result_is_new = court->phase == ROOM_RESULT && !court->match.frozen &&
                                   lobby->called_us < court->phase_us + LAST_RESULT_US;
        if (court_is_playing(court) || result_is_new) {
            return false;
        }
    }
    return lobby->draining;
}

void lobby_shut_down(Lobby *lobby, Micros now) {
    const Refusal reason = lobby->run != 0 ? REFUSAL_RESTARTING : REFUSAL_SHUT_DOWN;
    for (int i = 0; i < lobby->rooms.count; i++) {
        saving_keep_room(lobby, room_at(lobby, i));
    }
    unsaved_flush(lobby);
    close_rooms(lobby, reason, now);
    while (lobby->pending.count > 0) {
        peer_close(lobby, first_pending(lobby), reason);
    }
}

int lobby_players(const Lobby *lobby) {
    return lobby->client_count;
}

int lobby_rooms(const Lobby *lobby) {
    return lobby->rooms.count;
}

LobbyCounts lobby_count(const Lobby *lobby) {
    LobbyCounts counts = {.players = lobby->client_count, .rooms = lobby->rooms.count};
    for (int i = 0; i < lobby->courts.count; i++) {
        const Court *court = court_at(lobby, i);
        if (room_is_dormant(court->room)) {
            continue;
        }
        counts.spectators += court->watchers;
        counts.matches += court_is_playing(court);
        for (Side side = 0; side < SIDE_NONE; side++) {
            const Member *player = court->seats[side];
            counts.computer_seats += court->match.seats[side].occupant != OCCUPANT_PLAYER;
            counts.held_seats +=
                player != NULL && player->client != NULL && !member_has_link(player);
        }
    }
    return counts;
}
