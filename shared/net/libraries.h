/* ENet, libsodium and the system's sockets, for this folder's own files. */
#pragma once

#include "shared/net/address.h"

#include <enet/enet.h>
#include <sodium.h>
#include <stdlib.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#define SOCKET_FAILED_WITH(name) (WSAGetLastError() == WSA##name)
#else
#include <errno.h>
#include <netdb.h>
#define SOCKET_FAILED_WITH(name) (errno == (name))
#endif

/* Every way into this folder calls it first, from any thread. */
void libraries_start(void);

static inline ENetAddress address_to_enet(NetAddress address) {
    return (ENetAddress){address.ip, address.port};
}

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){address.host, address.port};
}
