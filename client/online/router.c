#include "client/online/router.h"

#include "client/online/reach.h"
#include "shared/os/os.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    DEFAULT_LEASE_S = 600,
    SEARCH_MS = 2000,
    SEARCH_HOPS = 2,
    GIVE_BACK_MS = 500,
    UPNP_PORT_TAKEN = 718,
};

/* miniupnpc's calls cannot be interrupted, so the thread may outlive router_close. Whichever of
 * the two lets go last frees this. */
struct Router {
    RouterOptions options;
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    RouterStatus status;
    bool closing;
    bool leasing; /* a lease is held, or is being asked for */
    int holders;
};

typedef struct Gateway {
    struct UPNPUrls urls;
    struct IGDdatas services;
    char own_address[64];
    uint16_t leased_port; /* 0 until one is granted */
} Gateway;

/* Leaves the gateway as it was if none answers. */
static bool gateway_find(Gateway *gateway) {
    static const char *const KINDS[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
                                        NULL};
    uint32_t own = 0;
    if (!os_default_address(&own)) {
        return false;
    }
    Gateway found = {.leased_port = gateway->leased_port};
    struct UPNPDev *devices = upnpDiscoverDevices(KINDS, SEARCH_MS, NULL, "", UPNP_LOCAL_PORT_ANY,
                                                  0, SEARCH_HOPS, NULL, 1);
    const int kind = UPNP_GetValidIGD(devices, &found.urls, &found.services, found.own_address,
                                      sizeof found.own_address
#if MINIUPNPC_API_VERSION >= 18
                                      ,
                                      NULL, 0
#endif
    );
    freeUPNPDevlist(devices);
    if (kind <= 0 || found.services.first.servicetype[0] == '\0') {
        FreeUPNPUrls(&found.urls);
        return false;
    }
    FreeUPNPUrls(&gateway->urls);
    *gateway = found;
    return true;
}

static int gateway_lease(const Gateway *gateway, RouterOptions options, uint16_t public_port) {
    char outer[8];
    char inner[8];
    char seconds[12];
    snprintf(outer, sizeof outer, "%d", public_port);
    snprintf(inner, sizeof inner, "%d", options.port);
    snprintf(seconds, sizeof seconds, "%d", options.lease_s);
    return UPNP_AddPortMapping(gateway->urls.controlURL, gateway->services.first.servicetype, outer,
                               inner, gateway->own_address, "Pong", "UDP", NULL, seconds);
}

static void gateway_give_back(const Gateway *gateway) {
    char outer[8];
    snprintf(outer, sizeof outer, "%d", gateway->leased_port);
    UPNP_DeletePortMapping(gateway->urls.controlURL, gateway->services.first.servicetype, outer,
                           "UDP", NULL);
}

/* Takes a lease, or renews the one that is held. */
static RouterStatus gateway_forward(Gateway *gateway, RouterOptions options) {
    char outer[64] = "";
    if (UPNP_GetExternalIPAddress(gateway->urls.controlURL, gateway->services.first.servicetype,
                                  outer) == UPNPCOMMAND_HTTP_ERROR) {
        return (RouterStatus){.state = ROUTER_NONE};
    }
    /* miniupnpd gives an error or an empty text in place of an outer address that is private. */
    if (reach_of(outer) != REACH_INTERNET) {
        return (RouterStatus){.state = ROUTER_BEHIND_NAT};
    }
    RouterStatus status = {.state = ROUTER_REFUSED};
    snprintf(status.public_address, sizeof status.public_address, "%.15s", outer);
    const int first = gateway->leased_port != 0 ? gateway->leased_port : options.port;
    int answer = UPNP_PORT_TAKEN;
    for (int port = first; answer == UPNP_PORT_TAKEN && port < options.port + ROUTER_PORTS_TRIED &&
                           port <= UINT16_MAX;
         port++) {
        answer = gateway_lease(gateway, options, (uint16_t)port);
        if (answer == UPNPCOMMAND_SUCCESS) {
            status.state = ROUTER_OPENED;
            status.public_port = gateway->leased_port = (uint16_t)port;
        }
    }
    return status;
}

/* Waits, with the lock held, for a flag to take a value. By the wall clock, because a lease also
 * runs out while this machine is suspended. */
static void wait_for(Router *router, const bool *flag, bool value, int64_t limit_ms) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t ms = until.tv_nsec / 1000000 + limit_ms;
    until.tv_sec += ms / 1000;
    until.tv_nsec = (long)(ms % 1000 * 1000000);
    while (*flag != value && pthread_cond_timedwait(&router->changed, &router->lock, &until) == 0) {
    }
}

/* Unlocks. */
static void let_go(Router *router) {
    const bool last = --router->holders == 0;
    pthread_mutex_unlock(&router->lock);
    if (last) {
        pthread_cond_destroy(&router->changed);
        pthread_mutex_destroy(&router->lock);
        free(router);
    }
}

/* A router that has restarted answers at a new address, so a failed renewal looks for it again. */
static RouterStatus ask(Gateway *gateway, RouterOptions options) {
    const RouterStatus status = gateway_forward(gateway, options);
    if (status.state == ROUTER_NONE && gateway_find(gateway)) {
        return gateway_forward(gateway, options);
    }
    return status;
}

static void *keep_open(void *argument) {
    Router *router = argument;
    Gateway gateway = {0};
    const bool found = gateway_find(&gateway);
    pthread_mutex_lock(&router->lock);
    router->leasing = found;
    if (!found) {
        router->status.state = ROUTER_NONE;
    }
    while (found && !router->closing) {
        pthread_mutex_unlock(&router->lock);
        const RouterStatus status = ask(&gateway, router->options);
        pthread_mutex_lock(&router->lock);
        router->status = status;
        if (gateway.leased_port == 0) {
            break;
        }
        const int64_t lease_ms = router->options.lease_s * INT64_C(1000);
        wait_for(router, &router->closing, true,
                 lease_ms / (status.state == ROUTER_OPENED ? 2 : 20));
    }
    pthread_mutex_unlock(&router->lock);
    if (gateway.leased_port != 0) {
        gateway_give_back(&gateway);
    }
    FreeUPNPUrls(&gateway.urls);
    pthread_mutex_lock(&router->lock);
    router->leasing = false;
    pthread_cond_broadcast(&router->changed);
    let_go(router);
    return NULL;
}

Router *router_open(RouterOptions options) {
    Router *router = malloc(sizeof *router);
    if (router == NULL) {
        return NULL;
    }
    options.lease_s = options.lease_s > 0 ? options.lease_s : DEFAULT_LEASE_S;
    *router = (Router){.options = options,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER,
                       .holders = 2};
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_open, router) != 0) {
        free(router);
        return NULL;
    }
    pthread_detach(thread);
    return router;
}

RouterStatus router_status(Router *router) {
    if (router == NULL) {
        return (RouterStatus){.state = ROUTER_NONE};
    }
    pthread_mutex_lock(&router->lock);
    const RouterStatus status = router->status;
    pthread_mutex_unlock(&router->lock);
    return status;
}

void router_close(Router *router) {
    if (router == NULL) {
        return;
    }
    pthread_mutex_lock(&router->lock);
    router->closing = true;
    pthread_cond_broadcast(&router->changed);
    wait_for(router, &router->leasing, false, GIVE_BACK_MS);
    let_go(router);
}
