/* The simulator's transport: both ends in one thread, with a path between them that delays, loses
 * and repeats datagrams in virtual time. */
#pragma once

#include "shared/net/transport.h"

/* One datagram on its way. */
typedef struct SimHop {
    void *client; /* as given to sim_network_dial */
    bool upward;  /* to the server */
    int link;     /* the server's number for it, or NO_TRANSPORT_LINK */
    /* NULL for the exchanges that stand in for a real transport's connecting. */
    const Datagram *datagram;
} SimHop;

typedef struct SimPath {
    void *context;
    const Micros *now; /* the clock of the arrivals */
    /* Returns how many copies arrive, at most two, and writes when. */
    int (*carry)(void *context, const SimHop *hop, Micros arrivals[2]);
    int connect_round_trips;
} SimPath;

typedef struct SimNetwork SimNetwork;

/* NULL when memory runs out. It is freed through its transport. Clients may outlive it, and then
 * hear nothing more. */
SimNetwork *sim_network_create(SimPath path);
ServerTransport *sim_network_transport(SimNetwork *network);
/* When the next datagram reaches the server, or NEVER. */
Micros sim_network_due(const SimNetwork *network);

/* The server sees the client at `ip`. NULL when memory runs out. */
ClientTransport *sim_network_dial(SimNetwork *network, Ip ip, void *client);
/* Carries nothing more for the transports that this client has dialled, one way or both, and
 * tells neither end. */
void sim_network_cut(SimNetwork *network, const void *client, bool upward_only);
