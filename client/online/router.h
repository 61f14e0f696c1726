/* Asks the home router, by UPnP or NAT-PMP, to forward a port to this machine. A thread does the
 * asking, renews the lease and gives it back; the caller polls for the outcome. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A public port that is taken is passed over for the next, up to this many in all. */
enum { ROUTER_PORTS_TRIED = 8 };

typedef enum RouterState {
    ROUTER_ASKING,     /* for 2 to 3 s when nothing answers */
    ROUTER_OPENED,     /* the public address and port lead to this machine */
    ROUTER_NONE,       /* no router here speaks either protocol */
    ROUTER_REFUSED,    /* one does, but would not open the port or keep it open */
    ROUTER_BEHIND_NAT, /* its own outer address is not public, so nothing was opened */
    ROUTER_OFFLINE,    /* it has no connection to the internet */
    ROUTER_NO_ADDRESS, /* one of the last two: NAT-PMP gives the same error for both */
} RouterState;

typedef struct RouterStatus {
    RouterState state;
    char public_address[16]; /* dotted; known when opened, and usually when refused; else empty */
    uint16_t public_port;    /* when opened: usually the port asked for */
    bool tcp_open;           /* that port is open for TCP as well as UDP */
} RouterStatus;

typedef struct RouterOptions {
    uint16_t port;
    bool tcp;    /* ask for TCP too, on the same public port */
    int lease_s; /* 0 for ten minutes. Renewed at half time, and ends by itself after a crash */
} RouterOptions;

typedef struct Router Router;

/* Returns at once. Multicasts on the local network. NULL if no thread can be started, which the
 * other calls treat as ROUTER_NONE. */
Router *router_open(RouterOptions options);
/* Never blocks. A renewal can change the state and the address, so keep polling. */
RouterStatus router_status(Router *router);
/* Gives the lease back and frees the router. Waits for that for at most 3 s: a few
 * milliseconds with a working router, and not at all when nothing is open. */
void router_close(Router *router);

/* Call at start-up. Removes, in the background, any permanent lease that a crash left on the
 * router. Sends nothing unless there is a record of one. */
void router_remove_stale_leases(void);
