/* Asks the home router, by UPnP, to forward a UDP port to this machine. The asking happens on a
 * thread of its own, which renews the lease and gives it back; the caller polls for the outcome. */
#pragma once

#include <stdint.h>

/* A public port that is taken is passed over for the next, up to this many in all. */
enum { ROUTER_PORTS_TRIED = 8 };

typedef enum RouterState {
    ROUTER_ASKING,     /* for about 2 s when nothing answers */
    ROUTER_OPENED,     /* the public address and port lead to this machine */
    ROUTER_NONE,       /* no router here speaks UPnP */
    ROUTER_REFUSED,    /* one does, but would not open the port or keep it open */
    ROUTER_BEHIND_NAT, /* its own outer address is not public, so nothing was opened */
} RouterState;

typedef struct RouterStatus {
    RouterState state;
    char public_address[16]; /* dotted; known when opened, and usually when refused; else empty */
    uint16_t public_port;    /* when opened: usually the port asked for */
} RouterStatus;

typedef struct RouterOptions {
    uint16_t port;
    int lease_s; /* 0 for ten minutes. Renewed at half time, and ends by itself after a crash */
} RouterOptions;

typedef struct Router Router;

/* Returns at once. Multicasts on the local network. NULL if no thread can be started, which the
 * other calls treat as ROUTER_NONE. */
Router *router_open(RouterOptions options);
/* Never blocks. A renewal can change the state and the address, so keep polling. */
RouterStatus router_status(Router *router);
/* Gives the lease back and frees the router. Waits for that for at most half a second: a few
 * milliseconds with a working router, and not at all when nothing is open. */
void router_close(Router *router);
