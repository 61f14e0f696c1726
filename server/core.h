/* The lobby joined to the secure link, with no thread, socket or clock of its own: the caller adds
 * transports and steps it. server.h runs it on a thread, a game on one machine steps it from its
 * frame loop, and the simulator steps it in virtual time. */
#pragma once

#include "server/lobby/lobby.h"
#include "shared/net/secrets.h"
#include "shared/net/transport.h"
#include "shared/net/web_options.h"

enum { SERVER_MAX_PLAYERS = 4000 };

/* Hooks run on the thread that steps the server, so one that blocks stalls every match. They must
 * not call back into it. Any may be NULL. */
typedef struct ServerHooks {
    void *context;
    void (*event)(void *context, const LobbyEvent *event);
    /* Follows each pass of server.h's loop. `delay_us` is how long the pass's work may have waited,
     * from arriving or falling due to being done. Returns when to pass again at the latest. */
    Micros (*passed)(void *context, Micros delay_us, Micros now);
    /* One line for the operator. Unlike the rest, it runs on the web server's thread. */
    void (*warn)(void *context, const char *text);
    /* In place of the system's, for tokens, codes and seeds. Only a simulator should set it. */
    void (*random)(void *context, void *bytes, size_t size);
} ServerHooks;

typedef struct ServerOptions {
    ServerHooks hooks;
    NetAddress address;    /* for server.h: ip 0 for all addresses, port 0 for a spare one */
    WebOptions web;        /* for server.h */
    Invite public_address; /* where the app reaches it from outside; its host is empty if unknown */
    Name name;
    const char *password;         /* NULL or empty for none; not kept */
    const IdentitySeed *identity; /* NULL for a new one; not kept */
    Micros drain_us;              /* how long a drain lets matches go on */
    /* The core fills in the hooks and link_count, and the seed and a hosted game's code if 0. */
    LobbyOptions lobby;
} ServerOptions;

typedef struct ServerStats {
    LobbyCounts lobby;
    Traffic traffic;
    int links; /* joined or not */
    bool draining;
} ServerStats;

typedef struct ServerStep {
    Micros due;    /* of the next step, if nothing arrives */
    bool backlog;  /* some of what had arrived is still waiting */
    bool finished; /* a drain is over, and the players have been told */
} ServerStep;

typedef struct ServerCore ServerCore;

/* NULL when memory runs out. */
ServerCore *server_core_create(const ServerOptions *options);
/* Destroys its transports too, and tells nobody. NULL is allowed. */
void server_core_destroy(ServerCore *core);
/* Takes the transport over. It may have up to server_core_link_count clients. */
void server_core_add_transport(ServerCore *core, ServerTransport *transport);
int server_core_link_count(const ServerCore *core);
/* Sets what each client is told as its link opens. */
void server_core_publish(ServerCore *core, const ServerAddresses *addresses);

/* Takes in what has arrived, does what is due, and sends what follows. */
ServerStep server_core_step(ServerCore *core, Micros now);
/* Refuses newcomers, and starts no new match. The drain ends once no scored match is being played
 * and the last result has been seen, or when `drain_us` has passed. A match that is paused, in a
 * time-out or frozen does not hold it up, and nor do players who stay connected. */
void server_core_drain(ServerCore *core, Micros now);
/* Tells everyone that the server has shut down. */
void server_core_shut_down(ServerCore *core, Micros now);

/* For those who connect from now on. */
void server_core_set_password(ServerCore *core, const char *password);

/* Whatever is done to the lobby is sent by the next step. */
Lobby *server_core_lobby(const ServerCore *core);
/* The first is instant, and the second walks the rooms. */
int server_core_links(const ServerCore *core);
ServerStats server_core_stats(const ServerCore *core);
Fingerprint server_core_fingerprint(const ServerCore *core);
