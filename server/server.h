/* A whole server: the loop that joins the network to the lobby. It is one thread, asleep whenever
 * nothing is due. pong-server and a game that hosts both run it through this header. */
#pragma once

#include "server/lobby/lobby.h"
#include "shared/net/address.h"
#include "shared/net/traffic.h"
#include "shared/protocol/invite.h"

enum { SERVER_MAX_PLAYERS = 4000, SERVER_ERROR_SIZE = 160 };

/* Hooks run on the loop's thread, so one that blocks stalls every match. They must not call
 * server_stats. Any may be NULL. */
typedef struct ServerHooks {
    void *context;
    void (*event)(void *context, const LobbyEvent *event);
    /* Follows each pass of the loop. `delay_us` is how long the pass's work may have waited, from
     * arriving or falling due to being done. Returns when to pass again at the latest, or NEVER. */
    Micros (*passed)(void *context, Micros delay_us, Micros now);
} ServerHooks;

typedef struct ServerOptions {
    ServerHooks hooks;
    NetAddress address; /* ip 0 for all addresses, port 0 for a spare one */
    Name name;
    const char *password; /* NULL or empty for none; not kept */
    int max_players;      /* 1 to SERVER_MAX_PLAYERS */
    int max_per_address;  /* 0 lifts the limits on an address's connections and their rate */
    int points;           /* 0 for POINTS_DEFAULT */
    Level level;          /* unset for adaptive */
    Micros drain_us;      /* how long server_drain lets matches go on */
    bool hosted;          /* inside a game: one room, which needs server_room_code */
} ServerOptions;

typedef enum ServerFault {
    SERVER_PORT_IN_USE,
    SERVER_PORT_FORBIDDEN,
    SERVER_NO_SUCH_ADDRESS,
    SERVER_NO_RESOURCES,
} ServerFault;

typedef struct ServerError {
    ServerFault fault;
    char text[SERVER_ERROR_SIZE]; /* one line: the cause, and what to do */
} ServerError;

typedef struct ServerStats {
    LobbyCounts lobby;
    Traffic traffic;
    int links; /* joined or not */
    bool draining;
} ServerStats;

typedef struct Server Server;

/* Binds the port. On failure it returns NULL and fills in `error`. */
Server *server_open(const ServerOptions *options, ServerError *error);
/* Runs the loop on this thread until it is stopped or drained, and then tells the players. */
void server_run(Server *server);
/* server_open, and then server_run on a new thread. */
Server *server_start(const ServerOptions *options, ServerError *error);
/* Stops and joins the thread of server_start, if any, which takes a moment. NULL is allowed. */
void server_close(Server *server);

/* These two only ask, and are safe in a signal handler or on any thread. Draining refuses
 * newcomers, and ends the loop when no player is left or `drain_us` has passed. */
void server_drain(Server *server);
void server_stop(Server *server);

/* For any other thread, such as one that serves metrics. It waits for the end of a pass, and holds
 * the loop up only while the rooms are counted. */
ServerStats server_stats(Server *server);

/* These never change, so any thread may ask. */
uint16_t server_port(const Server *server);
Fingerprint server_fingerprint(const Server *server);
RoomCode server_room_code(const Server *server);
/* False if the system gave less than 4 MiB to queue datagrams in (net.core.rmem_max on Linux). The
 * loop then wakes more often, and a flood or a stall loses inputs sooner. */
bool server_has_full_buffer(const Server *server);
