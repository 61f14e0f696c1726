/* Calls on a TCP socket that does not block, alike on Linux and Windows. */
#pragma once

#include "shared/net/address.h"
#include "shared/net/sockets.h"

#include <event2/util.h>
#include <stdbool.h>
#include <sys/types.h>

/* What the system's own calls take for a socket, and for a number of bytes. */
#ifdef _WIN32
typedef SOCKET SocketHandle;
typedef int SocketLength;
#else
#include <netinet/tcp.h>
typedef int SocketHandle;
typedef size_t SocketLength;
#endif

enum { TCP_CLOSED = -1 };

/* Each returns how many bytes it moved, 0 if it would have to wait, or TCP_CLOSED. */
ssize_t tcp_send(evutil_socket_t socket, const void *bytes, size_t size);
ssize_t tcp_receive(evutil_socket_t socket, void *bytes, size_t size);

/* Whether this machine has a route to that address, by any protocol. Sends nothing. */
bool socket_has_route(NetAddress address);
/* Starts connecting a new socket, and returns it, or -1 if that has failed already. Sending waits
 * until it is connected. */
evutil_socket_t tcp_connect(NetAddress address);

void tcp_set_option(evutil_socket_t socket, int level, int name, int value);
/* Makes sending wait while the system holds this much that it has yet to send. Windows cannot. */
void tcp_limit_unsent(evutil_socket_t socket, int bytes);

/* Two sockets that are connected to each other, for two threads. False leaves both -1. */
bool tcp_make_pair(evutil_socket_t pair[2]);
/* -1 is allowed. */
void tcp_close(evutil_socket_t socket);
