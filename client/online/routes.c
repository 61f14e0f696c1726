#include "client/online/routes.h"

#include "client/online/lan_scan.h"
#include "client/online/reach.h"
#include "shared/net/enet/udp_client.h"
#include "shared/net/secrets.h"
#include "shared/web/tcp.h"
#include "shared/web/websocket_client.h"

/* Between a name's addresses, as in Happy Eyeballs (RFC 8305). */
static const Micros STAGGER_US = 250 * MILLISECOND;
static const Micros FALLBACK_AFTER_US = 1500 * MILLISECOND;
static const Micros SCAN_AFTER_US = 400 * MILLISECOND;
/* A name that has stopped answering may have moved, as with dynamic DNS. */
static const Micros LOOK_UP_AGAIN_US = 5 * SECOND;

enum { LAN_ROUTE = ROUTE_LIMIT - 1 };

typedef struct Lookup {
    char host[HOST_SIZE];
    IpList found;
} Lookup;

static void look_up(void *data) {
    Lookup *lookup = data;
    lookup->found = address_resolve(lookup->host);
}

static void take_addresses(Routes *routes, const IpList *found, uint16_t port) {
    if (found->count == 0) {
        routes->state = routes->state == ROUTES_FOUND ? ROUTES_FOUND : ROUTES_UNKNOWN_NAME;
        return;
    }
    routes->state = ROUTES_FOUND;
    Route *by_udp = routes->each;
    Route *by_websocket = routes->each + IP_LIST_LIMIT;
    memset(routes->each, 0, LAN_ROUTE * sizeof(Route));
    bool routable[IP_LIST_LIMIT];
    Micros delay_us = 0;
    for (int i = 0; i < found->count; i++) {
        const NetAddress address = {found->each[i], port};
        routable[i] = socket_has_route(address);
        if (ip_is_v4(address.ip) && !routes->websocket_only) {
            by_udp[i] = (Route){udp_dialler(), address, .delay_us = i * STAGGER_US};
            delay_us = routable[i] ? FALLBACK_AFTER_US : delay_us;
        }
    }
    /* An address with no route is still tried, since the network may come back. */
    for (int i = 0; i < found->count; i++) {
        by_websocket[i] = (Route){websocket_dialler(),
                                  {found->each[i], port},
                                  delay_us,
                                  .fallback = !routes->websocket_only};
        delay_us += routable[i] ? STAGGER_US : 0;
    }
}

static void follow_name(Routes *routes, const Invite *server, Micros unanswered_us, Micros now) {
    const Lookup *done = async_task_result(routes->lookup);
    if (done != NULL) {
        take_addresses(routes, &done->found, server->port);
        async_task_drop(&routes->lookup);
    }
    const bool stale = unanswered_us > SECOND && now - routes->looked_up_us > LOOK_UP_AGAIN_US;
    if (routes->lookup != NULL || (routes->state != ROUTES_LOOKING_UP && !stale)) {
        return;
    }
    routes->looked_up_us = now;
    Lookup lookup = {.found.count = 1};
    if (address_parse_ip(server->host, &lookup.found.each[0])) {
        take_addresses(routes, &lookup.found, server->port);
        return;
    }
    memcpy(lookup.host, server->host, HOST_SIZE);
    routes->lookup = async_task_start(look_up, &lookup, sizeof lookup);
    if (routes->lookup == NULL && routes->state != ROUTES_FOUND) {
        routes->state = ROUTES_NO_RESOURCES;
    }
}

/* An invite's address may not work from inside the host's own network: many routers do not lead
 * their public address back in, and a host on a VPN may have given the VPN's. */
static void search_local_network(Routes *routes, const Invite *server) {
    const LanScan *scan = async_task_result(routes->scan);
    for (size_t i = 0; scan != NULL && i < scan->count; i++) {
        const QueryResult *answer = &scan->answers[i];
        if (fingerprint_equal(&answer->server.fingerprint, &server->fingerprint)) {
            routes->each[LAN_ROUTE] = (Route){udp_dialler(), answer->from, .delay_us = 0};
            break;
        }
    }
    if (scan != NULL || routes->scan == NULL) {
        async_task_drop(&routes->scan);
        routes->scan = lan_scan_start(server->port);
    }
}

void routes_update(Routes *routes, const Invite *server, bool may_be_hosted, Micros unanswered_us,
                   Micros now) {
    follow_name(routes, server, unanswered_us, now);
    if (routes->state == ROUTES_FOUND && may_be_hosted && server->has_fingerprint &&
        unanswered_us > SCAN_AFTER_US && !routes->websocket_only &&
        reach_of_ip(routes->each[IP_LIST_LIMIT].address.ip) != REACH_MACHINE) {
        search_local_network(routes, server);
    }
}

void routes_rest(Routes *routes) {
    async_task_drop(&routes->lookup);
    async_task_drop(&routes->scan);
}
