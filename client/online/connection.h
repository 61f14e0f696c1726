/* The outer loop of a visit to a server: it dials, carries a session's messages, and dials again
 * when the link fails. No call blocks, and any one thread at a time may make them. */
#pragma once

#include "client/online/failure.h"
#include "client/online/reach.h"
#include "client/session/session.h"
#include "client/storage/held_seat.h"

typedef struct Connection Connection;

typedef struct ConnectionOptions {
    Invite server; /* a code in it makes the wish JOIN_ROOM; a fingerprint pins the server */
    JoinMode mode;
    Name name;
    Level level;
    Rules rules;          /* for a room that this connection opens */
    bool two_players;     /* both seats are played at this machine */
    const char *password; /* copied; NULL or empty for none */
    /* A seat to take back after a crash, in place of `server` and `wish`. Copied. */
    const HeldSeat *held_seat;
    /* May be NULL. One that has joined the same server, whose slow work need not be repeated. */
    const Connection *sibling;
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

/* Call once a frame, and 20 times a second or more while the window is hidden. The picture is never
 * NULL, and lasts until the next frame. */
const RenderState *connection_frame(Connection *connection, Steering steering, Micros now);
void connection_command(Connection *connection, Command command);

ConnectionStage connection_stage(const Connection *connection);
/* NULL unless the connection has failed, which is final. */
const Failure *connection_failure(const Connection *connection);

/* Empty until the server has answered. */
const Name *connection_server_name(const Connection *connection);
/* The invite to this private room, at the address that was dialled. False if there is none. */
bool connection_invite(const Connection *connection, Invite *invite);
/* What held_seat_keep needs. False before joining and after a failure. */
bool connection_held_seat(const Connection *connection, HeldSeat *seat);
/* How often the link has fallen silent for long enough to dial again. */
int connection_links_lost(const Connection *connection);
/* Who could use the address that was dialled. */
Reach connection_reach(const Connection *connection);
