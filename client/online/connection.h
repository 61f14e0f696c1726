/* A client's connection to a server: it dials, carries a session's messages, and dials again
 * when the link fails. No call blocks, and any one thread at a time may make them. */
#pragma once

#include "client/online/failure.h"
#include "client/online/reach.h"
#include "client/session/session.h"
#include "client/storage/held_seat.h"
#include "shared/net/transport.h"

typedef struct Connection Connection;

typedef struct ConnectionOptions {
    Invite server; /* a code in it makes the mode JOIN_ROOM; a fingerprint pins the server */
    Join join;     /* what to ask for; the connection fills in all that the other fields decide */
    /* Who is playing. Copied. With NULL, this connection is a new person. */
    const PlayerSecret *secret;
    const char *password; /* copied; NULL or empty for none */
    /* A seat to take back after a crash, in place of `server` and the mode. Copied. */
    const HeldSeat *held_seat;
    /* May be NULL. One that has joined the same server, whose name need not be looked up again. */
    const Connection *sibling;
    /* Plays on a server in memory that this connection runs, in place of `server` and the mode. */
    bool local;
    uint64_t local_seed;     /* that server's; 0 picks one */
    SeriesScore local_score; /* at which its first match starts */
    bool websocket_only;     /* UDP is not tried */
    /* If set, the only way to dial: no name is looked up, and no other transport is tried. */
    TransportDialler via;
} ConnectionOptions;

typedef enum ConnectionStage {
    CONNECTION_LOOKING_UP, /* the server's name */
    CONNECTION_DIALLING,
    CONNECTION_JOINED, /* and stays so while rejoining: see RenderState.link_lost */
    CONNECTION_FAILED,
} ConnectionStage;

/* NULL only when memory runs out. Within 5 s the connection has joined or failed, unless a server
 * that does answer is still getting through on a poor link. */
Connection *connection_open(const ConnectionOptions *options);
/* Says goodbye, or cancels the dialling. NULL is harmless. */
void connection_close(Connection *connection);

/* Call once a frame, and 20 times a second or more while the window is hidden. The result is never
 * NULL, and lasts until the next frame. */
const RenderState *connection_frame(Connection *connection, Steering steering, Micros now);
void connection_command(Connection *connection, Command command);

/* The parts of connection_frame, for a simulator that looks at each message. After the update, send
 * all that session_next_message gives. */
const RenderState *connection_update(Connection *connection, Steering steering, Micros now);
Session *connection_session(const Connection *connection);
void connection_send(Connection *connection, const uint8_t *bytes, size_t size);

ConnectionStage connection_stage(const Connection *connection);
/* NULL unless the connection has failed, which is final. */
const Failure *connection_failure(const Connection *connection);

/* Empty until the server has answered. */
const Name *connection_server_name(const Connection *connection);
const ServerAddresses *connection_server_addresses(const Connection *connection);
/* UDP did not get through, so the link is a WebSocket for now. */
bool connection_on_fallback(const Connection *connection);
/* The invite to this private room, at the address that was dialled. False if there is none. */
bool connection_invite(const Connection *connection, Invite *invite);
/* What held_seat_keep needs. False before joining and after a failure. */
bool connection_held_seat(const Connection *connection, HeldSeat *seat);
/* How often the link has fallen silent for long enough to dial again. */
int connection_links_lost(const Connection *connection);
/* Who could use the address that was dialled. */
Reach connection_reach(const Connection *connection);
