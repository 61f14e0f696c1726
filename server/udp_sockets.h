/* The server's UDP sockets. A reply from a socket that is bound to all addresses leaves from
 * whichever one the system picks, and a NAT drops it unless that is the address which was dialled.
 * So a machine with several addresses also gets a socket for each, as DNS and NTP servers do. */
#pragma once

#include "server/core.h"
#include "server/waiter.h"
#include "shared/net/enet/udp_server.h"

enum { UDP_SOCKET_LIMIT = 17 };

/* Starts as all zero. The core owns the transports. */
typedef struct UdpSockets {
    ServerCore *core;
    Waiter *waiter;
    uint16_t port;
    int count;
    struct {
        UdpServer *server;
        struct event *watch;
        Ip ip;
    } each[UDP_SOCKET_LIMIT]; /* the first is bound as the operator asked */
    Ip only_ip;               /* the machine's one address, which the first socket serves */
    uint64_t queries_seen;
    Micros look_at_us;
} UdpSockets;

/* Fills in the port, if it was 0. Close them even after a failure. */
BindResult udp_sockets_open(UdpSockets *sockets, ServerCore *core, Waiter *waiter,
                            NetAddress *address);
/* Call after each step of the core. It notices an address that has been added to the machine, such
 * as a floating IP, when a query comes. */
void udp_sockets_update(UdpSockets *sockets, Micros now);
/* Call before destroying the core and the waiter. */
void udp_sockets_close(UdpSockets *sockets);
