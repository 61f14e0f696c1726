/* router.h for a program that never asks a router, and so needs no library for it. */
#include "client/online/router.h"

#include <stddef.h>

Router *router_open(RouterOptions options) {
    (void)options;
    return NULL;
}

RouterStatus router_status(Router *router) {
    (void)router;
    return (RouterStatus){.state = ROUTER_NONE};
}

void router_close(Router *router) {
    (void)router;
}

void router_remove_stale_leases(void) {
}
