#include "tests/sim/world.h"

#include "server/lobby/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Packet {
    Timer timer;
    bool is_player;
    struct Packet *next;
    Micros arrival_us;
    LinkId link;
    int64_t link_sequence;
    size_t size;
    uint8_t bytes[];
} Packet;

/* The server's end of a link. */
typedef struct Wire {
    int64_t sequence; /* 0 when closed */
    Player *player;   /* NULL when nobody is at the other end */
} Wire;

static void *must(void *memory) {
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static void schedule(World *world, Timer *timer, Micros when_us) {
    if (world->timers.count + 1 >= world->timer_heap_capacity) {
        world->timer_heap_capacity = 2 * world->timer_heap_capacity + 64;
        world->timers.entries = must(realloc(
            world->timers.entries, (size_t)world->timer_heap_capacity * sizeof(TimerEntry)));
    }
    timer_heap_set(&world->timers, timer, when_us);
}

static void carry(Player *player, bool upward, const uint8_t *bytes, size_t size) {
    World *world = player->world;
    Traffic *traffic = upward ? &player->sent : &player->received;
    traffic->messages++;
    traffic->bytes += (int64_t)size;
    if (world->now < (upward ? player->up_cut_until : player->down_cut_until) || player->link < 0) {
        return;
    }
    Micros arrivals[2];
    for (int copy = lane_carry(upward ? &player->up : &player->down, world->now, arrivals);
         copy-- > 0;) {
        Packet *packet = must(malloc(sizeof *packet + size));
        *packet = (Packet){.arrival_us = arrivals[copy],
                           .link = player->link,
                           .link_sequence = player->link_sequence,
                           .size = size};
        memcpy(packet->bytes, bytes, size);
        if (upward) {
            schedule(world, &packet->timer, max64(packet->arrival_us, world->server_stopped_until));
            continue;
        }
        Packet **place = &player->inbox;
        while (*place != NULL && (*place)->arrival_us <= packet->arrival_us) {
            place = &(*place)->next;
        }
        packet->next = *place;
        *place = packet;
    }
}

static void on_send(void *context, LinkId link, const uint8_t *bytes, size_t size) {
    Player *player = ((World *)context)->wires[link].player;
    if (player != NULL) {
        carry(player, false, bytes, size);
    }
}

static void on_close(void *context, LinkId link) {
    ((World *)context)->wires[link] = (Wire){0};
}

static void on_random(void *context, void *bytes, size_t size) {
    for (uint8_t *byte = bytes; size > 0; size--) {
        *byte++ = (uint8_t)random_next(&((World *)context)->secrets);
    }
}

static void on_event(void *context, const LobbyEvent *event) {
    ((World *)context)->events[event->kind]++;
}

World *world_create(LobbyOptions options) {
    World *world = must(calloc(1, sizeof *world));
    options.max_players = options.max_players == 0 ? 16 : options.max_players;
    options.link_count = 4 * options.max_players + 16;
    options.hooks = (LobbyHooks){world, on_send, on_close, NULL, on_random, on_event};
    world->now = 1000 * SECOND;
    world->seed = options.seed;
    world->secrets.state = ~options.seed;
    world->lobby_due_us = NEVER;
    world->link_count = options.link_count;
    world->wires = must(calloc((size_t)options.link_count, sizeof(Wire)));
    world->lobby = must(lobby_create(&options));
    return world;
}

void world_destroy(World *world) {
    for (Player *player = world->players, *next = NULL; player != NULL; player = next) {
        next = player->next;
        world_remove(player, false);
    }
    for (int place = 1; place <= world->timers.count; place++) {
        free(world->timers.entries[place].timer);
    }
    lobby_destroy(world->lobby);
    free(world->timers.entries);
    free(world->wires);
    free(world);
}

static Micros local_time(const Player *player) {
    const Micros now = player->world->now;
    return now + player->clock_offset_us + (Micros)((double)now * player->options.drift_ppm / 1e6);
}

Player *world_add(World *world, PlayerOptions options) {
    const int number = world->players_added++;
    const LinkModel *model =
        must((void *)link_model_named(options.link != NULL ? options.link : "lan"));
    Random random = {world->seed * 1009 + (uint64_t)number};
    options.frames_per_s = options.frames_per_s == 0 ? 60 : options.frames_per_s;
    options.address = ip_is_any(options.address)
                          ? ip_v4(10, 1, (uint8_t)(number >> 8), (uint8_t)number)
                          : options.address;
    Player *player = must(malloc(sizeof *player));
    *player = (Player){.is_player = true,
                       .world = world,
                       .options = options,
                       .session = must(session_create(&options.join)),
                       .up = lane_open(model, number, true, world->seed, world->now),
                       .down = lane_open(model, number, false, world->seed, world->now),
                       .link = -1,
                       .dialled_us = world->now,
                       .next = world->players};
    player->clock_offset_us = random_between(&random, 0, INT32_MAX);
    player->next_frame_us = (double)world->now + random_between(&random, 0, 16000);
    player->render = session_frame(player->session, (Steering){0}, local_time(player));
    bot_start(&player->bot, options.skill, random_next(&random));
    player->random = random;
    world->players = player;
    schedule(world, &player->timer, (Micros)player->next_frame_us);
    return player;
}

void world_change_port(Player *player) {
    if (player->link >= 0 && player->world->wires[player->link].player == player) {
        player->world->wires[player->link].player = NULL;
    }
    player->link = -1;
    while (player->inbox != NULL) {
        Packet *packet = player->inbox;
        player->inbox = packet->next;
        free(packet);
    }
}

void world_remove(Player *player, bool says_goodbye) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    for (int copy = 0; says_goodbye && copy < 3; copy++) {
        carry(player, true, bytes, session_goodbye(bytes));
    }
    world_change_port(player);
    Player **place = &player->world->players;
    while (*place != player) {
        place = &(*place)->next;
    }
    *place = player->next;
    timer_heap_cancel(&player->world->timers, &player->timer);
    session_destroy(player->session);
    free(player);
}

void world_cut(Player *player, Micros for_us) {
    player->up_cut_until = player->down_cut_until = player->world->now + for_us;
}

static void dial(Player *player) {
    World *world = player->world;
    const bool wanted =
        player->link_sequence == 0 || (!player->options.never_redials &&
                                       session_wants_redial(player->session, local_time(player)));
    const Micros cut_until = max64(player->up_cut_until, player->down_cut_until);
    if (!wanted || world->now < max64(cut_until, world->server_stopped_until)) {
        player->dialled_us = world->now;
    }
    if ((double)(world->now - player->dialled_us) <=
        3 * lane_round_trip_ms(&player->up, world->now) * MILLISECOND) {
        return;
    }
    for (LinkId link = 0; link < world->link_count; link++) {
        if (world->wires[link].sequence == 0) {
            world_change_port(player);
            player->link = link;
            player->link_sequence = ++world->links_opened;
            world->wires[link] = (Wire){player->link_sequence, player};
            lobby_open(world->lobby, link, player->options.address, NULL, world->now);
            world->lobby_due_us = world->now;
            session_link_opened(player->session, NULL, local_time(player));
            return;
        }
    }
}

static void send_messages(Player *player) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    for (size_t size = 0;
         (size = session_next_message(player->session, bytes, local_time(player))) > 0;) {
        Message message;
        if (player->options.tamper != NULL && message_read(&message, bytes, size)) {
            size = player->options.tamper(player, &message) ? message_write(&message, bytes) : 0;
        }
        if (size > 0) {
            carry(player, true, bytes, size);
        }
    }
}

static void run_frame(Player *player) {
    const PlayerOptions *options = &player->options;
    const Micros now = local_time(player);
    while (player->inbox != NULL && player->inbox->arrival_us <= player->world->now) {
        Packet *packet = player->inbox;
        player->inbox = packet->next;
        session_receive(player->session, packet->bytes, packet->size, now);
        free(packet);
    }
    dial(player);
    if (!options->ignores_prompts && player->render->prompt != PROMPT_NONE) {
        session_command(player->session, COMMAND_ACCEPT);
    }
    player->steering = options->steer != NULL ? options->steer(player, player->render)
                                              : bot_steer(&player->bot, player->render);
    player->render = session_frame(player->session, player->steering, now);
    if (options->on_frame != NULL) {
        options->on_frame(player, player->render);
    }
    send_messages(player);
}

/* Reads the referee's own records, so that a judge never takes the session's word. */
static void report_verdicts(Player *player) {
    const Member *member =
        player->link < 0 ? NULL : player->world->lobby->links[player->link].member;
    if (member == NULL || player->world->wires[player->link].player != player) {
        return;
    }
    const Match *match = &member->room->match;
    if (player->room_seen != member->room->id ||
        match->event_number - player->event_seen >= EVENTS_KEPT) {
        player->room_seen = member->room->id;
        player->event_seen = match->event_number;
    }
    for (; player->event_seen < match->event_number; player->event_seen++) {
        const MatchEvent *event = &match->events[player->event_seen % EVENTS_KEPT];
        const MatchEvent *next = &match->events[(player->event_seen + 1) % EVENTS_KEPT];
        if (!event_interrupts(next)) {
            const Side side = event->flight.to;
            player->options.on_verdict(
                player, &(Verdict){side, next->kind == EVENT_RETURN, event->flight,
                                   path_y(&match->seats[side].path, event->contact)});
        }
    }
}

static void run_lobby(World *world) {
    world->lobby_due_us = lobby_advance(world->lobby, world->now);
    for (Player *player = world->players; player != NULL; player = player->next) {
        if (player->options.on_verdict != NULL) {
            report_verdicts(player);
        }
    }
}

static void deliver(World *world, Packet *packet) {
    if (world->now < world->server_stopped_until) {
        schedule(world, &packet->timer, world->server_stopped_until);
        return;
    }
    timer_heap_cancel(&world->timers, &packet->timer);
    if (world->wires[packet->link].sequence == packet->link_sequence) {
        lobby_receive(world->lobby, packet->link, packet->bytes, packet->size, world->now);
        world->lobby_due_us = world->now;
    }
    free(packet);
}

void world_run(World *world, Micros for_us) {
    const Micros end_us = world->now + for_us;
    /* The caller may have spoken to the lobby directly. */
    world->lobby_due_us = world->now;
    for (;;) {
        const TimerEntry first = timer_heap_first(&world->timers);
        const Micros lobby_us = max64(world->lobby_due_us, world->server_stopped_until);
        world->now = min64(min64(first.when_us, lobby_us), end_us);
        if (world->now == end_us) {
            return;
        }
        Player *player = (Player *)(void *)first.timer;
        if (lobby_us < first.when_us) {
            run_lobby(world);
        } else if (!player->is_player) {
            deliver(world, (Packet *)(void *)first.timer);
        } else {
            if (world->now >= player->stalled_until) {
                run_frame(player);
            }
            /* A screen's rate is never quite the nominal one, and no two frames are alike. */
            player->next_frame_us +=
                SECOND / player->options.frames_per_s + (double)(player->clock_offset_us % 21 - 10);
            schedule(world, &player->timer,
                     (Micros)player->next_frame_us + random_between(&player->random, 0, 1000));
        }
    }
}
