/* The server's end of the ENet transport: one UDP socket. It also does what only UDP needs: it
 * answers queries, and lets a client connect only with a cookie that was sent to its address. */
#pragma once

#include "shared/net/transport.h"

enum { UDP_BUFFER_BYTES = 4 << 20 };

typedef enum BindResult {
    BIND_DONE,
    BIND_IN_USE,
    BIND_FORBIDDEN,
    BIND_NO_SUCH_ADDRESS,
    BIND_NO_RESOURCES,
} BindResult;

typedef struct UdpServer UdpServer;

/* Fills in the port, if it was 0. NULL unless the result is BIND_DONE. The server is freed through
 * its transport. */
UdpServer *udp_server_open(NetAddress *address, int link_count, BindResult *result);
/* Another socket on the same port, for one of the addresses that `first` is bound to. It takes the
 * same cookies. NULL if it cannot be had. */
UdpServer *udp_server_open_beside(const UdpServer *first, NetAddress address);
ServerTransport *udp_server_transport(UdpServer *server);

/* What the system granted for queueing datagrams, of the UDP_BUFFER_BYTES that were asked for. */
int udp_server_buffer_bytes(const UdpServer *server);
/* For the loop to wait on. It is readable when there is work. */
intptr_t udp_server_socket(const UdpServer *server);
/* For that loop to set when the socket is readable. Once this has been asked for, the transport
 * goes by it, which saves a system call in each pass. */
bool *udp_server_readable_flag(UdpServer *server);
/* How many this socket has answered. */
uint64_t udp_server_queries(const UdpServer *server);
