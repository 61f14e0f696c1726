/* The client's end of the ENet transport, on a socket of its own. It queries the server for a
 * cookie and connects, which takes two round trips, and it never gives up. IPv4 only. */
#pragma once

#include "shared/net/transport.h"

/* NULL if the system gives no socket. */
ClientTransport *udp_dial(NetAddress address, Micros now);
/* The same, for whoever takes any transport. */
TransportDialler udp_dialler(void);
