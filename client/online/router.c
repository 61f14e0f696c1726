#include "client/online/router.h"

#include "client/online/reach.h"
#include "client/online/router_leases.h"
#include "shared/net/address.h"
#include "shared/net/sockets.h"
#include "shared/os/async_task.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { DEFAULT_LEASE_S = 600, GIVE_BACK_MS = 3000 };

/* A RouterStatus that is small enough to be atomic. */
typedef struct Outcome {
    uint32_t public_address; /* in network byte order; 0 if unknown */
    uint16_t public_port;
    uint8_t state;
    bool tcp_open;
} Outcome;

/* The task's data. The libraries' calls cannot be interrupted, so it may outlive router_close. */
typedef struct Job {
    RouterOptions options;
    _Atomic Outcome outcome;
    atomic_bool leasing; /* a lease is held, or is being asked for */
} Job;

struct Router {
    AsyncTask *task;
};

/* One public port, for UDP and perhaps TCP. */
typedef struct Lease {
    Gateway *gateway;
    Mapping udp, tcp; /* the public port of one that is not held is 0 */
    FILE *record;     /* while the lease is permanent */
} Lease;

static void give_back(Lease *lease) {
    Gateway *gateway = lease->gateway;
    const bool udp_gone = lease->udp.public_port == 0 || gateway->unmap(gateway, lease->udp);
    const bool tcp_gone = lease->tcp.public_port == 0 || gateway->unmap(gateway, lease->tcp);
    if (lease->record != NULL) {
        lease_record_close(lease->record, udp_gone && tcp_gone);
    }
    *lease = (Lease){.gateway = gateway};
}

/* Takes or renews one mapping: a permanent one, if the router grants no other kind. */
static MapResult map(Lease *lease, Mapping wanted) {
    MapResult result = lease->gateway->map(lease->gateway, &wanted);
    if (result == MAP_PERMANENT_ONLY) {
        if (lease->record == NULL) {
            lease->record = lease_record_write(lease->gateway, wanted.public_port);
        }
        if (lease->record == NULL) {
            return errno == EAGAIN ? MAP_PORT_TAKEN : MAP_REFUSED;
        }
        wanted.lease_s = 0;
        result = lease->gateway->map(lease->gateway, &wanted);
    }
    if (result == MAP_GRANTED) {
        *(wanted.tcp ? &lease->tcp : &lease->udp) = wanted;
    }
    return result;
}

/* An invite names one port, so TCP is of use only on the public port that UDP got. */
static MapResult map_tcp(Lease *lease, RouterOptions options) {
    const uint16_t port = lease->udp.public_port;
    const MapResult result = map(lease, (Mapping){true, options.port, port, options.lease_s});
    if (result == MAP_GRANTED && lease->tcp.public_port != port) {
        lease->gateway->unmap(lease->gateway, lease->tcp);
        lease->tcp = (Mapping){0};
        return MAP_PORT_TAKEN;
    }
    return result;
}

/* Takes the first free public port. With `needs_tcp`, it must be free for TCP too. */
static MapResult take_port(Lease *lease, RouterOptions options, bool needs_tcp) {
    MapResult result = MAP_PORT_TAKEN;
    for (int port = options.port;
         result == MAP_PORT_TAKEN && port < options.port + ROUTER_PORTS_TRIED && port <= UINT16_MAX;
         port++) {
        result = map(lease, (Mapping){false, options.port, (uint16_t)port, options.lease_s});
        if (result == MAP_GRANTED && needs_tcp && map_tcp(lease, options) == MAP_PORT_TAKEN) {
            result = MAP_PORT_TAKEN;
        }
        if (result != MAP_GRANTED) {
            give_back(lease);
        }
    }
    return result;
}

/* Renews the lease that is held, which keeps the invite the same, or else takes one. */
static Outcome forward(Lease *lease, RouterOptions options) {
    Ip outer;
    const RouterState state = lease->gateway->outer_address(lease->gateway, &outer);
    if (state != ROUTER_OPENED) {
        return (Outcome){.state = (uint8_t)state};
    }
    char text[IP_TEXT_SIZE];
    address_format_ip(outer, text);
    if (reach_of(text) != REACH_INTERNET) {
        return (Outcome){.state = ROUTER_BEHIND_NAT};
    }
    MapResult result = MAP_PORT_TAKEN;
    bool tcp_open = false;
    if (lease->udp.public_port != 0) {
        result =
            map(lease, (Mapping){false, options.port, lease->udp.public_port, options.lease_s});
        tcp_open = result == MAP_GRANTED && options.tcp && map_tcp(lease, options) == MAP_GRANTED;
    }
    if (result == MAP_PORT_TAKEN) {
        lease->udp = (Mapping){0}; /* it is someone else's now */
        give_back(lease);
        result = take_port(lease, options, options.tcp);
        if (result == MAP_PORT_TAKEN && options.tcp) {
            result = take_port(lease, options, false);
        }
        tcp_open = lease->tcp.public_port != 0;
    }
    return result == MAP_GRANTED
               ? (Outcome){ip_to_s_addr(outer), lease->udp.public_port, ROUTER_OPENED, tcp_open}
               : (Outcome){ip_to_s_addr(outer), .state = ROUTER_REFUSED};
}

/* Asks the router that `find` finds, in place of the one known so far. */
static Outcome ask_afresh(Job *job, Lease *lease, Gateway *(*find)(void)) {
    Gateway *found = find();
    if (found == NULL) {
        return (Outcome){.state = ROUTER_NONE};
    }
    if (lease->gateway != NULL) {
        lease->gateway->close(lease->gateway);
    }
    lease->gateway = found;
    if (find == upnp_find) {
        lease_records_clean_up(found);
    }
    job->leasing = true;
    return async_task_sleep(job, 0) ? forward(lease, job->options) : (Outcome){0};
}

/* A router that has restarted answers at a new URL, so one that has gone silent is sought again. */
static Outcome ask(Job *job, Lease *lease) {
    Outcome outcome = {.state = ROUTER_NONE};
    if (lease->gateway != NULL) {
        job->leasing = true;
        outcome = forward(lease, job->options);
    }
    if (outcome.state == ROUTER_NONE) {
        outcome = ask_afresh(job, lease, upnp_find);
    }
    const bool refused = outcome.state == ROUTER_REFUSED && lease->udp.public_port == 0;
    if (outcome.state == ROUTER_NONE || refused) {
        const Outcome second = ask_afresh(job, lease, natpmp_find);
        outcome = !refused || second.state == ROUTER_OPENED ? second : outcome;
    }
    return outcome;
}

static void keep_open(void *data) {
    Job *job = data;
    Lease lease = {0};
    sockets_start();
    bool was_offline = false;
    for (bool going = true; going;) {
        const Outcome outcome = ask(job, &lease);
        const bool held = lease.udp.public_port != 0;
        job->leasing = held;
        job->outcome = outcome;
        /* A permanent lease is renewed too, because a router may forget it when it restarts. */
        const int lease_s = lease.udp.lease_s > 0 ? lease.udp.lease_s : job->options.lease_s;
        /* A router that is coming back online may refuse at first, so it is asked until it agrees.
         */
        was_offline |= outcome.state == ROUTER_OFFLINE || outcome.state == ROUTER_NO_ADDRESS;
        going = (held || was_offline) &&
                async_task_sleep(job, lease_s * SECOND / (outcome.state == ROUTER_OPENED ? 2 : 20));
    }
    if (lease.gateway != NULL) {
        give_back(&lease);
        lease.gateway->close(lease.gateway);
    }
}

Router *router_open(RouterOptions options) {
    options.lease_s = options.lease_s > 0 ? options.lease_s : DEFAULT_LEASE_S;
    Router *router = malloc(sizeof *router);
    const Job job = {.options = options};
    if (router == NULL || (router->task = async_task_start(keep_open, &job, sizeof job)) == NULL) {
        free(router);
        return NULL;
    }
    return router;
}

RouterStatus router_status(Router *router) {
    if (router == NULL) {
        return (RouterStatus){.state = ROUTER_NONE};
    }
    Job *job = async_task_shared(router->task);
    const Outcome outcome = job->outcome;
    RouterStatus status = {outcome.state, "", outcome.public_port, outcome.tcp_open};
    if (outcome.public_address != 0) {
        char text[IP_TEXT_SIZE];
        address_format_ip(ip_from_s_addr(outcome.public_address), text);
        snprintf(status.public_address, sizeof status.public_address, "%.15s", text);
    }
    return status;
}

void router_close(Router *router) {
    if (router == NULL) {
        return;
    }
    Job *job = async_task_shared(router->task);
    async_task_cancel(router->task);
    if (job->leasing) {
        async_task_wait(router->task, GIVE_BACK_MS * MILLISECOND);
    }
    async_task_drop(&router->task);
    free(router);
}

static void remove_stale_leases(void *data) {
    (void)data;
    sockets_start();
    Gateway *gateway = upnp_find();
    if (gateway != NULL) {
        lease_records_clean_up(gateway);
        gateway->close(gateway);
    }
}

void router_remove_stale_leases(void) {
    if (lease_records_exist()) {
        AsyncTask *task = async_task_start(remove_stale_leases, "", 0);
        async_task_drop(&task);
    }
}
