/* The in-memory transport: both ends in one thread, with no socket. A game on one machine uses it
 * as it is, and the simulator gives it a path that delays and loses datagrams. */
#pragma once

#include "shared/net/transport.h"

/* One datagram on its way. */
typedef struct MemoryHop {
    void *client; /* as given to memory_dial */
    bool upward;  /* to the server */
    int link;     /* the server's number for it, or NO_TRANSPORT_LINK */
    /* NULL for the exchanges that stand in for a real transport's connecting. */
    const Datagram *datagram;
} MemoryHop;

/* All zero delivers everything at once. */
typedef struct MemoryPath {
    void *context;
    const Micros *now; /* the clock of the arrivals */
    /* Returns how many copies arrive, at most two, and writes when. */
    int (*carry)(void *context, const MemoryHop *hop, Micros arrivals[2]);
    int connect_round_trips;
} MemoryPath;

typedef struct MemoryNetwork MemoryNetwork;

/* NULL when memory runs out. It is freed through its transport. Clients may outlive it, and then
 * hear nothing more. */
MemoryNetwork *memory_network_create(MemoryPath path);
ServerTransport *memory_network_transport(MemoryNetwork *network);
/* When the next datagram reaches the server, or NEVER. */
Micros memory_network_due(const MemoryNetwork *network);

/* The server sees the client at `ip`. NULL when memory runs out. */
ClientTransport *memory_dial(MemoryNetwork *network, Ip ip, void *client);
/* Dials from the loopback address, whatever server is named. */
TransportDialler memory_dialler(MemoryNetwork *network);
/* Carries nothing more for the transports that this client has dialled, one way or both, and
 * tells neither end. */
void memory_network_cut(MemoryNetwork *network, const void *client, bool upward_only);
