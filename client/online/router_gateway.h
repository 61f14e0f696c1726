/* A router that has been found, behind one interface for UPnP and NAT-PMP. Every call can block for
 * seconds, so only the router's thread makes them. */
#pragma once

#include "client/online/router.h"
#include "shared/base/ip.h"

/* One forwarded port, for one protocol. */
typedef struct Mapping {
    bool tcp;
    uint16_t local_port, public_port;
    int lease_s; /* 0 if it is permanent */
} Mapping;

typedef enum MapResult { MAP_GRANTED, MAP_PORT_TAKEN, MAP_PERMANENT_ONLY, MAP_REFUSED } MapResult;

enum { GATEWAY_ID_SIZE = 128, GATEWAY_CLIENT_SIZE = 64 };

typedef struct Gateway Gateway;

struct Gateway {
    /* ROUTER_OPENED, with the router's outer address, or else why it gave none. */
    RouterState (*outer_address)(Gateway *gateway, Ip *address);
    /* Takes or renews a mapping. NAT-PMP may grant another public port or a shorter lease, and
     * writes them into `mapping`. */
    MapResult (*map)(Gateway *gateway, Mapping *mapping);
    /* True if the mapping is gone. */
    bool (*unmap)(Gateway *gateway, Mapping mapping);
    void (*close)(Gateway *gateway);

    /* UPnP only, since NAT-PMP has no permanent leases. */
    char id[GATEWAY_ID_SIZE];         /* stays the same when the router restarts */
    char client[GATEWAY_CLIENT_SIZE]; /* this machine's address on the router's network */
};

/* NULL if no router answers. */
Gateway *upnp_find(void);
Gateway *natpmp_find(void);

/* Removes the mapping only if this game made it for `client`. True if no such mapping is left. */
bool upnp_unmap_own(Gateway *gateway, Mapping mapping, const char *client);
