/* ENet, libsodium and the system's sockets, for this folder's own files. */
#pragma once

#include "shared/net/address.h"
#include "shared/net/sockets.h"

#include <enet/enet.h>
#include <sodium.h>
#include <stdlib.h>

/* Every way into this folder calls it first, from any thread. */
void libraries_start(void);

static inline ENetAddress address_to_enet(NetAddress address) {
    return (ENetAddress){ip_to_s_addr(address.ip), address.port};
}

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){ip_from_s_addr(address.host), address.port};
}
