/* Who may take one of a server's slots. A link is a pending connection from its connect until its
 * join is accepted. Only pending connections are limited here, so a player with a token can always
 * reach the lobby, however many players the server or that address has. The door has no socket and
 * no clock. */
#pragma once

#include "shared/net/host.h"

/* How long a pending connection may hold a slot, and how soon it may lose it to a newer one. */
#define PENDING_LIFE_US (4 * SECOND)
#define PENDING_GRACE_US SECOND

enum { GATE_RATE_BUCKETS = 4096 };

typedef struct PendingConnection {
    NetAddress address;
    uint32_t connect_id;
    int slot;
    Micros since;
} PendingConnection;

typedef struct ConnectGate {
    uint8_t key[16];
    int per_address; /* pending connections at once; 0 for no limit on them or their rate */
    int free_count, pending_count;
    int free_slots[HOST_MAX_SLOTS];
    PendingConnection pending[HOST_MAX_SLOTS]; /* oldest first */
    Micros rate_limits[GATE_RATE_BUCKETS];     /* of connects, by a keyed hash of the address */
} ConnectGate;

typedef enum ConnectResultKind {
    CONNECT_REJECTED,
    CONNECT_REPEATED,   /* this connect already has `slot` */
    CONNECT_ACCEPTED,   /* it may enter */
    CONNECT_DISPLACING, /* it may enter once the pending connection in `slot` has been dropped */
} ConnectResultKind;

typedef struct ConnectResult {
    ConnectResultKind kind;
    int slot;
    Rejection rejection;
} ConnectResult;

/* The door must be zeroed. */
void connect_gate_open(ConnectGate *gate, int slots, int max_per_address);

/* Shows that a connect's sender can be reached at its address. Nothing is stored. */
uint32_t connect_gate_cookie(const ConnectGate *gate, NetAddress address, Micros now);

ConnectResult connect_gate_check(ConnectGate *gate, NetAddress from, const Frame *connect,
                                 Micros now);
/* Returns the new pending connection's slot. */
int connect_gate_enter(ConnectGate *gate, NetAddress from, const Frame *connect, Micros now);
/* Ends a link's time as a pending connection, and then its hold on the slot. */
void connect_gate_admit(ConnectGate *gate, int slot);
void connect_gate_free(ConnectGate *gate, int slot);
