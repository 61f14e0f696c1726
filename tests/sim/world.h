/* The real client and server in virtual time, over seeded links: dialling, encryption, lobby, match
 * and session. Only the sockets are missing. The in-memory transport stands in for ENet, and like
 * it takes two round trips to connect. */
#pragma once

#include "client/bot/bot.h"
#include "client/online/connection.h"
#include "server/core.h"
#include "shared/base/timer_heap.h"
#include "shared/protocol/message.h"
#include "tests/sim/network.h"
#include "tests/tools/links.h"

typedef struct World World;
typedef struct Player Player;

/* A contact as the server scored it. */
typedef struct Verdict {
    Side side;
    bool hit;
    Flight flight;
    Fixed paddle_y;
} Verdict;

/* Zero means the default. A test may change these in Player.options at any time. */
typedef struct PlayerOptions {
    Join join;
    PlayerSecret secret;
    const char *password;
    const char *link;    /* "lan" */
    double frames_per_s; /* 60 */
    double drift_ppm;    /* of its clock */
    Ip address;          /* one of its own */
    BotSkill skill;
    bool has_secret; /* otherwise it is a new person */
    bool ignores_prompts;
    bool never_redials;
    void *context;
    Steering (*steer)(Player *player, const RenderState *last); /* the bot */
    void (*on_frame)(Player *player, const RenderState *render);
    void (*on_verdict)(Player *player, const Verdict *verdict);
    /* Sees each message that it sends, and may change it. False drops it. */
    bool (*tamper)(Player *player, Message *message);
} PlayerOptions;

typedef struct MessageCount {
    int64_t messages, bytes;
} MessageCount;

struct Player {
    Timer timer;
    World *world;
    PlayerOptions options;
    Connection *connection;
    Session *session; /* the connection's */
    Bot bot;
    Steering steering;         /* of the latest frame */
    const RenderState *render; /* never NULL */
    /* In world time. Until then its link carries nothing that way, or it draws no frame. */
    Micros up_cut_until, down_cut_until, stalled_until;
    MessageCount sent, received;

    Lane up, down;
    LinkId link; /* on which the server last sent it a message, or -1 */
    int dials;
    Micros clock_offset_us;
    double next_frame_us;
    Random random;
    int64_t event_seen;
    uint32_t court_seen;
    Player *next;
};

struct World {
    Micros now;
    ServerCore *server;
    Lobby *lobby; /* the server's */
    SimNetwork *network;
    Micros server_stopped_until;
    int64_t events[LOBBY_BAD_MESSAGE + 1];                   /* how many of each LobbyEventKind */
    void (*on_event)(World *world, const LobbyEvent *event); /* may be NULL */
    void *context;
    Player *players; /* newest first */
    int players_added;

    uint64_t seed;
    Random secrets;
    Micros server_due_us;
    TimerHeap timers;
    int timer_capacity;
    Player **owners; /* by LinkId */
};

/* max_players is filled in if it is 0. */
World *world_create(LobbyOptions options);
void world_destroy(World *world);
/* A new process with the same identity takes the server's place. No link leads to it yet. */
void world_replace_server(World *world, LobbyOptions options);

/* It dials at once. The world owns it. */
Player *world_add(World *world, PlayerOptions options);
/* With a goodbye, or as if its process had been killed. */
void world_remove(Player *player, bool says_goodbye);
/* As a NAT does: the old link goes silent, and neither end is told. */
void world_change_port(Player *player);
/* Both ways, from now. */
void world_cut(Player *player, Micros for_us);
/* As a phone does: it draws no frame either. */
void world_sleep(Player *player, Micros for_us);

void world_run(World *world, Micros for_us);

/* Runs in 5 ms steps until the condition holds. Gives the time taken, or NEVER after the limit. */
#define WORLD_RUN_UNTIL(world, limit_us, condition)                                                \
    __extension__({                                                                                \
        const Micros run_began_us = (world)->now;                                                  \
        while (!(condition) && (world)->now - run_began_us <= (limit_us)) {                        \
            world_run(world, 5 * MILLISECOND);                                                     \
        }                                                                                          \
        (condition) ? (world)->now - run_began_us : NEVER;                                         \
    })
