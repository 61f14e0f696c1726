/* Who may take one of a server's links. A connection is pending from its connect until its join is
 * accepted. Only pending ones are limited here, so a player with a token can always reach the
 * lobby, however many players the server or that address has. The gate has no socket or clock. */
#pragma once

#include "shared/base/address_limit.h"
#include "shared/net/traffic.h"

/* How long a pending connection is safe from being replaced by a newer one. */
#define PENDING_GRACE_US SECOND

typedef struct PendingConnection {
    Ip ip;
    int link;
    Micros since;
} PendingConnection;

typedef struct ConnectGate {
    int per_address; /* pending at once; 0 for no limit on them or their rate */
    int free_count, pending_count;
    int *free_links;
    PendingConnection *pending; /* oldest first */
    AddressRate connects;
} ConnectGate;

typedef enum ConnectResultKind {
    CONNECT_REJECTED,
    CONNECT_ACCEPTED,
    CONNECT_DISPLACING, /* it may enter once the pending `link` has been dropped */
} ConnectResultKind;

typedef struct ConnectResult {
    ConnectResultKind kind;
    int link;
    Rejection rejection;
} ConnectResult;

/* The gate must be zeroed. False when memory runs out; close it either way. */
bool connect_gate_open(ConnectGate *gate, int link_count, int max_per_address);
void connect_gate_close(ConnectGate *gate);

ConnectResult connect_gate_check(ConnectGate *gate, Ip ip, Micros now);
/* Returns the new pending connection's link. */
int connect_gate_enter(ConnectGate *gate, Ip ip, Micros now);
/* The link is no longer pending. */
void connect_gate_admit(ConnectGate *gate, int link);
void connect_gate_free(ConnectGate *gate, int link);
