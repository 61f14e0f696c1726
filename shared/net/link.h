/* The client's end of a secure link, over any transport: it exchanges keys, checks who answers, and
 * then carries sealed messages, which may be lost or reordered but never forged or repeated.
 *
 * Nothing here blocks, and one thread at a time may use a link. A link has no timeouts, and over
 * UDP it never learns that the server has gone: the caller times the dialling, and takes silence
 * for failure. */
#pragma once

#include "shared/net/secrets.h"
#include "shared/net/transport.h"
#include "shared/protocol/join.h"

typedef enum LinkState {
    LINK_DIALLING,   /* no answer yet */
    LINK_CONNECTING, /* something has answered */
    LINK_OPEN,
    LINK_CLOSED,         /* final: the transport has ended */
    LINK_WRONG_VERSION,  /* final */
    LINK_WRONG_IDENTITY, /* final: the server proved another identity than the expected one */
} LinkState;

typedef struct Link Link;

/* Takes the transport over. The link opens even if the server is full: only the join can be
 * refused. With NULL for `expected`, any identity will do. NULL if the transport is, or memory runs
 * out. */
Link *link_open(ClientTransport *transport, const Fingerprint *expected,
                const PasswordKey *password);
/* Tells the server nothing; a goodbye is a message. NULL is allowed. */
void link_close(Link *link);

/* Does all of the link's work, dialling included: call it every frame until it returns 0. Otherwise
 * it returns the size of a message that has arrived. */
size_t link_receive(Link *link, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now);
/* Sends 1 to MESSAGE_MAX_BYTES bytes at once, in a datagram of their own, if the link is open. The
 * server drops a link whose join it has not accepted 4 s after connecting. */
void link_send(Link *link, const uint8_t *bytes, size_t size);

LinkState link_state(const Link *link);
/* What the server said of itself, or NULL until it has. */
const ServerInfo *link_server(const Link *link);
/* The address that answered, or until then the one that was dialled. */
NetAddress link_address(const Link *link);
/* See ClientTransport.blocked_by_proxy. */
bool link_is_blocked_by_proxy(const Link *link);

/* These need an open link. To reach the same server again, expect its identity's fingerprint. */
const Identity *link_identity(const Link *link);
/* Of the handshake. */
Micros link_round_trip_us(const Link *link);
/* For the join. All zero if the link was opened with NULL for a password. */
Proof link_proof(const Link *link);
