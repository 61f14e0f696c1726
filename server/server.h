/* A server on the network: core.h with its sockets, run by one thread that is asleep whenever
 * nothing is due. pong-server and a game that hosts both use it. */
#pragma once

#include "server/core.h"

enum { SERVER_ERROR_SIZE = 200 };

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

/* What became of ServerOptions.web. */
typedef struct ServerWeb {
    bool listening;                  /* on the TCP port, so WebSocket clients can join */
    bool has_page;                   /* and so can browsers */
    ServerAddresses addresses;       /* as clients are told them */
    char problem[SERVER_ERROR_SIZE]; /* one line on why browsers cannot join, or empty */
} ServerWeb;

typedef struct Server Server;

/* Binds the UDP port, and the TCP port if it can. On failure it returns NULL and fills in `error`.
 */
Server *server_open(const ServerOptions *options, ServerError *error);
/* Runs the loop on this thread until it is stopped or drained, and then tells the players. */
void server_run(Server *server);
/* server_open, and then server_run on a new thread. */
Server *server_start(const ServerOptions *options, ServerError *error);
/* Stops and joins the thread of server_start, if any, which takes a moment. NULL is allowed. */
void server_close(Server *server);

/* These two only ask, and are safe in a signal handler or on any thread. The loop ends when
 * the drain does: see server_core_drain. */
void server_drain(Server *server);
void server_stop(Server *server);

/* For any other thread, such as one that serves metrics. It waits for the end of a pass, and holds
 * the loop up only while the rooms are counted. */
ServerStats server_stats(Server *server);

/* Also for any other thread: runs `work` between two passes, and has what it did sent at once. */
void server_call(Server *server, void (*work)(ServerCore *core, Micros now, void *context),
                 void *context);

/* Also for any other thread: replaces those two of the WebOptions, as a tunnel opens or closes.
 * What clients are told in ServerAddresses stays as it was. */
void server_set_proxy(Server *server, const Invite *public_url, const TrustedProxies *proxies);

/* These never change, so any thread may ask. */
uint16_t server_port(const Server *server);
Fingerprint server_fingerprint(const Server *server);
const ServerWeb *server_web(const Server *server);
/* False if the system gave less than 4 MiB to queue datagrams in (net.core.rmem_max on Linux). The
 * loop then wakes more often, and a flood or a stall loses inputs sooner. */
bool server_has_full_buffer(const Server *server);
