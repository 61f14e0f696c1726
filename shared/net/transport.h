/* The interface beneath the secure link. A transport moves datagrams between a client and a server,
 * and says who each client is. It knows nothing of keys, rooms or messages. ENet, WebSocket and
 * memory each implement both ends, by a struct that starts with one of the two below.
 *
 * A datagram may be lost, repeated, reordered or forged. No call blocks, and one thread at a time
 * makes them. */
#pragma once

#include "shared/base/micros.h"
#include "shared/net/address.h"
#include "shared/net/query.h"
#include "shared/net/traffic.h"
#include "shared/protocol/join.h"

/* Each step of dialling is repeated this often, without backing off: a lost datagram then costs a
 * fraction of a slow link's round trip. */
#define DIAL_REPEAT_US (100 * MILLISECOND)

enum {
    /* ENet has 4,095 peers, and keeps a few for clients that are being replaced. */
    TRANSPORT_MAX_LINKS = 4080,
    DATAGRAM_MAX_BYTES = MESSAGE_MAX_BYTES + 18, /* a message with its seal */
    /* A sealed datagram starts with its big-endian sequence number, which the seal covers. It
     * counts those that were sent, from 1, and wraps. */
    DATAGRAM_SEQUENCE_BYTES = 2,
    NO_TRANSPORT_LINK = -1,
};

/* The handshake's datagrams are repeated until they are answered. A sealed one is sent once, and a
 * later one makes up for it, so a transport that has fallen behind may drop it. */
typedef enum DatagramKind { DATAGRAM_HANDSHAKE, DATAGRAM_SEALED } DatagramKind;

typedef struct Datagram {
    DatagramKind kind; /* a transport carries it alongside the bytes */
    const uint8_t *bytes;
    size_t size; /* from 1 to DATAGRAM_MAX_BYTES */
} Datagram;

/* The server's end. */

typedef struct ServerTransport ServerTransport;

/* What a server's transport reports to. A `link` is the owner's number for a client, and a `peer`
 * is the transport's own handle on it. `accept` and `received` may send to or drop any peer, the
 * present one included, before they return. */
typedef struct TransportOwner {
    void *context;
    Traffic *traffic; /* the transport adds its counts */
    /* A client has shown that it is really at `ip`. Returns its link, or NO_TRANSPORT_LINK if the
     * limits turn it away. */
    int (*accept)(void *context, ServerTransport *transport, void *peer, Ip ip, Micros now);
    void (*received)(void *context, int link, Datagram datagram, Micros now);
    /* The transport has lost the peer, and has freed it already. */
    void (*closed)(void *context, int link, Micros now);
    /* Whether `received` would take this sealed datagram. It changes nothing, and lets a transport
     * keep forgeries away from state of its own. */
    bool (*is_authentic)(void *context, int link, Datagram datagram);
    void (*describe)(void *context, ServerInfo *server);
} TransportOwner;

struct ServerTransport {
    TransportOwner owner; /* filled in by listener_add_transport */
    /* Reports what has arrived, up to a few milliseconds' worth. Returns when to call again if
     * nothing more arrives: `now` if some is left, or NEVER. */
    Micros (*receive)(ServerTransport *transport, Micros now);
    /* May wait for the flush that ends each pass of the server. Never calls the owner. */
    void (*send)(ServerTransport *transport, void *peer, Datagram datagram);
    void (*flush)(ServerTransport *transport);
    /* Frees the peer once what was sent to it has left. Nothing more is reported of it. */
    void (*drop)(ServerTransport *transport, void *peer);
    /* Frees the transport and its peers, and reports nothing. */
    void (*destroy)(ServerTransport *transport);
};

/* The client's end: one attempt to reach one address. */

typedef enum TransportState {
    TRANSPORT_DIALLING,
    TRANSPORT_ANSWERED,  /* something is there, and connecting goes on */
    TRANSPORT_CONNECTED, /* datagrams can be sent */
    TRANSPORT_CLOSED,    /* final; a transport that cannot tell never gets here */
} TransportState;

typedef struct ClientTransport ClientTransport;

struct ClientTransport {
    TransportState state;
    NetAddress address; /* that answered, or until then that was dialled; zero if it has none */
    /* What the server said of itself while dialling, or NULL. The handshake says it again. */
    const ServerInfo *server;
    /* The server answers plain requests, and yet no WebSocket opens. Only the page can tell. */
    bool blocked_by_proxy;
    /* Set by the link. As in TransportOwner. */
    void *context;
    bool (*is_authentic)(void *context, Datagram datagram);

    /* Does all of the transport's work, dialling included. Gives the next datagram that has come,
     * whose bytes last until the next call. Called on every frame, until it returns false. */
    bool (*receive)(ClientTransport *transport, Datagram *datagram, Micros now);
    /* Sends at once. Called only when connected. */
    void (*send)(ClientTransport *transport, Datagram datagram);
    /* Frees it. What was sent still leaves, if that needs no waiting. */
    void (*close)(ClientTransport *transport);
};

/* A way to dial. A client is given these, and so never names a transport. */
typedef struct TransportDialler {
    void *context;
    /* `server` is as the player gave it, and `address` is one that its host stands for. NULL if the
     * system has no socket or memory to give. */
    ClientTransport *(*dial)(void *context, const Invite *server, NetAddress address, Micros now);
} TransportDialler;
