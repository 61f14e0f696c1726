/* The in-memory transport, for a game on one machine: both ends in one thread, with no socket. */
#pragma once

#include "shared/net/transport.h"

typedef struct MemoryNetwork MemoryNetwork;

/* NULL when memory runs out. It is freed through its transport, so close its clients before that.
 */
MemoryNetwork *memory_network_create(void);
ServerTransport *memory_network_transport(MemoryNetwork *network);
/* Dials from the loopback address, whatever server is named. */
TransportDialler memory_dialler(MemoryNetwork *network);
