/* The textbook ENet Pong that pong-server is measured against: a 60 Hz tick, 60 inputs and 60
 * snapshots a second for each player, and no encryption. It is given every easy economy: it wakes
 * only for its tick, has no spare slots, reads and flushes once, and keeps no lobby. */
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <enet/enet.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HERTZ = 60, SLICES = 16, WIDTH = 1280, HEIGHT = 720, INSET = 56, REACH = 58, STEP = 15 };

typedef struct Input {
    uint32_t sequence;
    int32_t direction;
} Input;

typedef struct Snapshot {
    uint32_t tick;
    float ball_x, ball_y, paddle_y[2];
    uint8_t score[2], own;
} Snapshot;

typedef struct Game {
    Snapshot seen;
    float ball_dx, ball_dy;
    int direction[2];
} Game;

typedef struct Counts {
    long long inputs, snapshots, returns;
} Counts;

static void post(ENetPeer *peer, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, 0);
    if (enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void serve_ball(Game *game, float dx) {
    game->seen.ball_x = WIDTH / 2.0F;
    game->seen.ball_y = HEIGHT / 2.0F;
    game->ball_dx = dx;
    game->ball_dy = 4;
}

static void step(Game *game, Counts *counts) {
    Snapshot *seen = &game->seen;
    seen->tick++;
    for (int side = 0; side < 2; side++) {
        const float y = seen->paddle_y[side] + (float)(STEP * game->direction[side]);
        seen->paddle_y[side] = fminf(fmaxf(y, 50), HEIGHT - 50);
    }
    seen->ball_x += game->ball_dx;
    seen->ball_y += game->ball_dy;
    if (seen->ball_y < 0 || seen->ball_y > HEIGHT) {
        game->ball_dy = copysignf(game->ball_dy, HEIGHT / 2.0F - seen->ball_y);
    }
    const int side = game->ball_dx > 0;
    if (side == 0 ? seen->ball_x > INSET : seen->ball_x < WIDTH - INSET) {
        return;
    }
    const float offset = seen->ball_y - seen->paddle_y[side];
    if (fabsf(offset) <= REACH) {
        game->ball_dx *= -1.05F;
        game->ball_dy = offset / 4;
        counts->returns++;
    } else {
        seen->score[!side]++;
        serve_ball(game, side == 0 ? -15.0F : 15.0F);
    }
}

static void take_inputs(ENetHost *host, Game *games, Counts *counts) {
    do { /* ENet reads at most 256 datagrams at a time */
        host->totalReceivedPackets = 0;
        enet_host_service(host, NULL, 0);
    } while (host->totalReceivedPackets == 256);
    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(event.peer, 5000, 2, 0);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            Input input;
            if (event.packet->dataLength == sizeof input) {
                memcpy(&input, event.packet->data, sizeof input);
                const int seat = event.peer->incomingPeerID;
                games[seat / 2].direction[seat % 2] = (input.direction > 0) - (input.direction < 0);
                counts->inputs++;
            }
            enet_packet_destroy(event.packet);
        }
    }
}

/* Prints its counts and CPU time over `seconds`, from a second after the last player came. */
static int serve(ENetAddress address, int players, int seconds) {
    ENetHost *host = enet_host_create(&address, (size_t)players, 1, 0, 0);
    if (host == NULL) {
        return cli_fail("pong-baseline", EXIT_FAILURE, "Cannot listen. Choose another --port.");
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    cli_print("listening on %d", host->address.port);
    Game games[ENET_PROTOCOL_MAXIMUM_PEER_ID / 2] = {0};
    for (int i = 0; i < players / 2; i++) {
        serve_ball(&games[i], 15);
    }
    Counts counts = {0};
    clock_t began = 0;
    Micros next = os_now_us(), began_at = 0;
    for (int tick = -HERTZ; tick < seconds * HERTZ;
         tick += host->connectedPeers == (size_t)players) {
        if (tick == 0) {
            counts = (Counts){0};
            began = clock();
            next = began_at = os_now_us();
        }
        os_sleep_until(next += SECOND / HERTZ);
        take_inputs(host, games, &counts);
        for (int seat = 0; seat < players; seat++) {
            Game *game = &games[seat / 2];
            if (seat % 2 == 0) {
                step(game, &counts);
            }
            game->seen.own = (uint8_t)(seat % 2);
            post(&host->peers[seat], &game->seen, sizeof game->seen);
            counts.snapshots++;
        }
        enet_host_flush(host);
    }
    cli_print("{\"seconds\": %f, \"cpu_seconds\": %f, \"inputs\": %lld, \"snapshots\": %lld, "
              "\"returns\": %lld}",
              (double)(os_now_us() - began_at) / SECOND, (double)(clock() - began) / CLOCKS_PER_SEC,
              counts.inputs, counts.snapshots, counts.returns);
    enet_host_destroy(host);
    return EXIT_SUCCESS;
}

typedef struct Player {
    ENetHost *host;
    Input input;
} Player;

static void play_frame(Player *player) {
    for (ENetEvent event; enet_host_service(player->host, &event, 0) > 0;) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            Snapshot seen;
            memcpy(&seen, event.packet->data, sizeof seen);
            const float gap = seen.ball_y - seen.paddle_y[seen.own];
            player->input.direction = (gap > 2 * STEP) - (gap < -2 * STEP);
            enet_packet_destroy(event.packet);
        }
    }
    player->input.sequence++;
    post(player->host->peers, &player->input, sizeof player->input);
    enet_host_flush(player->host);
}

/* Each player has a socket and a place in the frame of its own, as pong-bot's do. */
static int play(ENetAddress address, int count, int seconds) {
    Player players[ENET_PROTOCOL_MAXIMUM_PEER_ID] = {0};
    for (int i = 0; i < count; i++) {
        players[i].host = enet_host_create(NULL, 1, 1, 0, 0);
        if (players[i].host == NULL) {
            return cli_fail("pong-baseline", EXIT_FAILURE, "Out of sockets. Raise ulimit -n.");
        }
        enet_host_connect(players[i].host, &address, 1, 0);
    }
    const Micros start = os_now_us();
    for (int64_t slice = 0; slice < (int64_t)seconds * HERTZ * SLICES; slice++) {
        os_sleep_until(start + slice * SECOND / HERTZ / SLICES);
        for (int i = (int)(slice % SLICES); i < count; i += SLICES) {
            play_frame(&players[i]);
        }
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    int port = 0, players = 2, seconds = 10;
    bool plays = false;
    const CliOption options[] = {
        {.name = "play", .kind = CLI_FLAG, .to = &plays, .help = "Be the players, not the server"},
        {"port", "N", .kind = CLI_INTEGER, .to = &port, .max = 65535, .help = "On loopback"},
        {"players", "N", .kind = CLI_INTEGER, .to = &players, .min = 2, .max = 4000,
         .help = "Two to a match"},
        {"seconds", "S", .kind = CLI_INTEGER, .to = &seconds, .min = 1, .max = 3600,
         .help = "How long to measure or play"},
        {0}};
    const int status = cli_parse(&(Cli){.program = "pong-baseline",
                                        .usage = "[OPTIONS]",
                                        .about = "A textbook Pong server, for comparison.",
                                        .options = options},
                                 argc, argv);
    if (status != CLI_PROCEED || enet_initialize() != 0) {
        return status;
    }
    const ENetAddress address = {ENET_HOST_TO_NET_32(0x7F000001), (enet_uint16)port};
    return plays ? play(address, players, seconds) : serve(address, players, seconds);
}
