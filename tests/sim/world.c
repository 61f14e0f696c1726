#include "tests/sim/world.h"

#include "server/lobby/state.h"
#include "shared/net/packet_cipher.h"

#include <stdlib.h>
#include <string.h>

static void *must(void *memory) {
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static void schedule(World *world, Timer *timer, Micros when_us) {
    if (world->timers.count + 1 >= world->timer_capacity) {
        world->timer_capacity = 2 * world->timer_capacity + 64;
        world->timers.entries = must(
            realloc(world->timers.entries, (size_t)world->timer_capacity * sizeof(TimerEntry)));
    }
    timer_heap_set(&world->timers, timer, when_us);
}

static int carry(void *context, const SimHop *hop, Micros arrivals[2]) {
    World *world = context;
    Player *player = hop->client;
    if (hop->datagram != NULL && hop->datagram->kind == DATAGRAM_SEALED) {
        MessageCount *count = hop->upward ? &player->sent : &player->received;
        count->messages++;
        count->bytes += (int64_t)(hop->datagram->size - CIPHER_OVERHEAD);
        if (!hop->upward) {
            player->link = hop->link;
            world->owners[hop->link] = player;
        }
    }
    if (world->now < (hop->upward ? player->up_cut_until : player->down_cut_until)) {
        return 0;
    }
    return lane_carry(hop->upward ? &player->up : &player->down, world->now, arrivals);
}

static ClientTransport *dial(void *context, const Invite *server, NetAddress address, Micros now) {
    (void)server;
    (void)address;
    (void)now;
    Player *player = context;
    SimNetwork *network = player->world->network;
    if (player->dials++ == 0 || !player->options.never_redials) {
        return sim_network_dial(network, player->options.address, player);
    }
    ClientTransport *leads_nowhere = sim_network_dial(network, player->options.address, NULL);
    sim_network_cut(network, NULL, false);
    return leads_nowhere;
}

static void on_random(void *context, void *bytes, size_t size) {
    for (uint8_t *byte = bytes; size > 0; size--) {
        *byte++ = (uint8_t)random_next(&((World *)context)->secrets);
    }
}

static void on_event(void *context, const LobbyEvent *event) {
    World *world = context;
    world->events[event->kind]++;
    if (world->on_event != NULL) {
        world->on_event(world, event);
    }
}

void world_replace_server(World *world, LobbyOptions options) {
    server_core_destroy(world->server);
    free(world->owners);
    for (Player *player = world->players; player != NULL; player = player->next) {
        player->link = -1;
    }
    options.max_players = options.max_players == 0 ? 16 : options.max_players;
    world->server_stopped_until = 0;
    world->server = must(server_core_create(
        &(ServerOptions){.hooks = {.context = world, .event = on_event, .random = on_random},
                         .identity = &(IdentitySeed){{1}},
                         .lobby = options}));
    world->network = must(sim_network_create((SimPath){world, &world->now, carry, 2}));
    server_core_add_transport(world->server, sim_network_transport(world->network));
    world->lobby = server_core_lobby(world->server);
    world->owners = must(calloc((size_t)server_core_link_count(world->server), sizeof(Player *)));
}

World *world_create(LobbyOptions options) {
    World *world = must(calloc(1, sizeof *world));
    world->now = 1000 * SECOND;
    world->seed = options.seed;
    world->secrets.state = ~options.seed;
    world_replace_server(world, options);
    return world;
}

void world_destroy(World *world) {
    for (Player *player = world->players, *next = NULL; player != NULL; player = next) {
        next = player->next;
        world_remove(player, false);
    }
    server_core_destroy(world->server);
    free(world->timers.entries);
    free(world->owners);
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
    /* Apart from `random`, so that who a player is changes nothing about how it plays. */
    Random secrets = {~random.state};
    for (size_t i = 0; !options.has_secret && i < sizeof options.secret.bytes; i++) {
        options.secret.bytes[i] = (uint8_t)random_next(&secrets);
    }
    options.has_secret = true;
    Player *player = must(malloc(sizeof *player));
    *player = (Player){.world = world,
                       .options = options,
                       .up = lane_open(model, number, true, world->seed, world->now),
                       .down = lane_open(model, number, false, world->seed, world->now),
                       .link = -1,
                       .next = world->players};
    player->connection =
        must(connection_open(&(ConnectionOptions){.join = options.join,
                                                  .secret = &player->options.secret,
                                                  .password = options.password,
                                                  .via = {player, dial}}));
    player->session = connection_session(player->connection);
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
    sim_network_cut(player->world->network, player, false);
    player->link = -1;
}

void world_remove(Player *player, bool says_goodbye) {
    if (!says_goodbye) {
        world_change_port(player);
    }
    connection_close(player->connection);
    world_change_port(player);
    Player **place = &player->world->players;
    while (*place != player) {
        place = &(*place)->next;
    }
    *place = player->next;
    timer_heap_cancel(&player->world->timers, &player->timer);
    free(player);
}

void world_cut(Player *player, Micros for_us) {
    player->up_cut_until = player->down_cut_until = player->world->now + for_us;
}

void world_sleep(Player *player, Micros for_us) {
    world_cut(player, for_us);
    player->stalled_until = player->world->now + for_us;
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
            connection_send(player->connection, bytes, size);
        }
    }
}

static void run_frame(Player *player) {
    const PlayerOptions *options = &player->options;
    const Micros now = local_time(player);
    if (!options->ignores_prompts && player->render->prompt != PROMPT_NONE) {
        session_command(player->session, COMMAND_ACCEPT);
    }
    player->steering = options->steer != NULL ? options->steer(player, player->render)
                                              : bot_steer(&player->bot, player->render);
    player->render = connection_update(player->connection, player->steering, now);
    if (options->on_frame != NULL) {
        options->on_frame(player, player->render);
    }
    send_messages(player);
}

/* Reads the referee's own records, so that a judge never takes the session's word. */
static void report_verdicts(Player *player) {
    const Member *member =
        player->link < 0 ? NULL : player->world->lobby->links[player->link].member;
    if (member == NULL || player->world->owners[player->link] != player) {
        return;
    }
    const Match *match = &member->court->match;
    if (player->court_seen != member->court->id ||
        match->event_number - player->event_seen >= EVENTS_KEPT) {
        player->court_seen = member->court->id;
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

static void step_server(World *world) {
    world->server_due_us = server_core_step(world->server, world->now).due;
    for (Player *player = world->players; player != NULL; player = player->next) {
        if (player->options.on_verdict != NULL) {
            report_verdicts(player);
        }
    }
}

void world_run(World *world, Micros for_us) {
    const Micros end_us = world->now + for_us;
    /* The caller may have spoken to the lobby directly. */
    world->server_due_us = world->now;
    for (;;) {
        const TimerEntry first = timer_heap_first(&world->timers);
        const Micros server_us = max64(min64(world->server_due_us, sim_network_due(world->network)),
                                       world->server_stopped_until);
        world->now = min64(min64(first.when_us, server_us), end_us);
        if (world->now == end_us) {
            return;
        }
        if (server_us < first.when_us) {
            step_server(world);
        } else {
            Player *player = (Player *)(void *)first.timer;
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
