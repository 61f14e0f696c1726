#include "server/server.h"

#include "server/batch_delay.h"
#include "server/udp_sockets.h"
#include "server/web/web_server.h"
#include "shared/base/minmax.h"
#include "shared/os/os.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* A pass takes milliseconds. One that takes this long fails the health check. */
static const Micros STUCK_AFTER_US = 5 * SECOND;

struct Server {
    ServerHooks hooks;
    NetAddress address;
    ServerCore *core;
    Waiter *waiter;
    UdpSockets udp;
    WebServer *web; /* NULL if it is off, or could not start */
    ServerWeb web_status;
    int buffer_bytes;
    Micros pass_began_us;
    _Atomic Micros busy_since_us; /* 0 between passes */
    Micros pass_us;               /* how long one usually takes */
    atomic_bool drain_asked, stop_asked;
    pthread_mutex_t lock; /* locked through each pass */
    bool has_thread;
    pthread_t thread;
};

static Server *fail(Server *server, ServerFault fault, NetAddress address, ServerError *error) {
    static const struct {
        const char *cause, *advice;
    } FAULTS[] = {
        [SERVER_PORT_IN_USE] = {"the port is in use",
                                "Stop the program that has it, or choose another with --port"},
        [SERVER_PORT_FORBIDDEN] = {"permission was denied", "Choose one above 1023 with --port"},
        [SERVER_NO_SUCH_ADDRESS] = {"this machine has no such address",
                                    "Give --bind one of its own, or leave it out"},
        [SERVER_NO_RESOURCES] = {"the system is out of memory, sockets or threads",
                                 "Close other programs, or raise its limits"},
    };
    char ip[IP_TEXT_SIZE];
    address_format_ip(address.ip, ip);
    error->fault = fault;
    snprintf(error->text, sizeof error->text, "Cannot listen on UDP %s:%d: %s. %s.", ip,
             address.port, FAULTS[fault].cause, FAULTS[fault].advice);
    server_close(server);
    return NULL;
}

static const char *health_problem(void *context) {
    const Server *server = context;
    const Micros busy_since_us = server->busy_since_us;
    if (busy_since_us != 0 && os_now_us() - busy_since_us > STUCK_AFTER_US) {
        return "stuck";
    }
    return server->drain_asked || server->stop_asked ? "draining" : NULL;
}

static void warn(void *context, const char *text) {
    const ServerHooks *hooks = &((Server *)context)->hooks;
    if (hooks->warn != NULL) {
        hooks->warn(hooks->context, text);
    }
}

/* Native play goes on without it. */
static void start_web(Server *server, const ServerOptions *options) {
    const Site site = {
        PAGE_FILES, options->web, options->public_address, {server, health_problem, warn}};
    const char *problem;
    server->web =
        web_server_start(&site, server->address, server_core_link_count(server->core), &problem);
    ServerTransport *transport =
        server->web == NULL ? NULL : web_server_transport(server->web, waiter_base(server->waiter));
    ServerWeb *status = &server->web_status;
    if (transport == NULL) {
        snprintf(status->problem, sizeof status->problem,
                 "Browsers cannot join, since TCP port %d cannot be had: %s. Choose another with "
                 "--port.",
                 server->address.port, problem);
        return;
    }
    server_core_add_transport(server->core, transport);
    status->listening = true;
    status->has_page = site_has_page(&site);
    if (!status->has_page) {
        snprintf(status->problem, sizeof status->problem,
                 "Browsers cannot join, since this program was built without the page. ./run web "
                 "adds it.");
    }
}

/* An address that is too long to publish is left out. */
static void publish(const Invite *address, void (*format)(const Invite *, char[ADDRESS_SIZE]),
                    char published[PUBLIC_ADDRESS_SIZE]) {
    char text[ADDRESS_SIZE];
    format(address, text);
    if (address->host[0] != '\0' && strlen(text) < PUBLIC_ADDRESS_SIZE) {
        memcpy(published, text, strlen(text) + 1);
    }
}

static void publish_addresses(Server *server, const ServerOptions *options) {
    ServerAddresses *addresses = &server->web_status.addresses;
    addresses->has_page = server->web_status.has_page;
    publish(&options->public_address, invite_format_address, addresses->public_address);
    publish(&options->web.public_url, invite_format_page, addresses->public_url);
    server_core_publish(server->core, addresses);
}

Server *server_open(const ServerOptions *options, ServerError *error) {
    static const ServerFault BIND_FAULTS[] = {[BIND_IN_USE] = SERVER_PORT_IN_USE,
                                              [BIND_FORBIDDEN] = SERVER_PORT_FORBIDDEN,
                                              [BIND_NO_SUCH_ADDRESS] = SERVER_NO_SUCH_ADDRESS,
                                              [BIND_NO_RESOURCES] = SERVER_NO_RESOURCES};
    Server *server = calloc(1, sizeof *server);
    if (server == NULL) {
        return fail(NULL, SERVER_NO_RESOURCES, options->address, error);
    }
    server->hooks = options->hooks;
    server->address = options->address;
    pthread_mutex_init(&server->lock, NULL);
    server->core = server_core_create(options);
    server->waiter = waiter_create();
    if (server->core == NULL || server->waiter == NULL) {
        return fail(server, SERVER_NO_RESOURCES, options->address, error);
    }
    const BindResult result =
        udp_sockets_open(&server->udp, server->core, server->waiter, &server->address);
    if (result != BIND_DONE) {
        return fail(server, BIND_FAULTS[result], options->address, error);
    }
    server->buffer_bytes = udp_server_buffer_bytes(server->udp.each[0].server);
    if (options->web.enabled) {
        start_web(server, options);
    }
    publish_addresses(server, options);
    return server;
}

/* What a pass leaves for later. */
typedef struct PassResult {
    Micros due;         /* of the next pass, if nothing arrives */
    Micros batch_until; /* no pass comes sooner, even if something does */
    bool finished;
} PassResult;

static PassResult pass(Server *server) {
    atomic_store_explicit(&server->busy_since_us, os_now_us(), memory_order_relaxed);
    pthread_mutex_lock(&server->lock);
    const Micros now = server->pass_began_us = os_now_us();
    if (server->drain_asked) {
        server_core_drain(server->core, now);
    }
    const ServerStep step = server_core_step(server->core, now);
    udp_sockets_update(&server->udp, now);
    const bool stopped = server->stop_asked;
    if (stopped) {
        server_core_shut_down(server->core, now);
    }
    const Micros delay_us =
        batch_delay_us(server_core_links(server->core), server->buffer_bytes, server->pass_us);
    atomic_store_explicit(&server->busy_since_us, 0, memory_order_relaxed);
    pthread_mutex_unlock(&server->lock);
    return (PassResult){step.due, step.backlog ? now : now + delay_us, step.finished || stopped};
}

/* Sleeps until there is work, and returns the earliest time at which that work can have come. */
static Micros sleep_until_work(Server *server, PassResult result, Micros now) {
    if (result.batch_until > now) {
        os_sleep_until(result.batch_until);
        if (waiter_poll(server->waiter)) {
            return now;
        }
    }
    waiter_sleep(server->waiter, result.due);
    return clamp64(result.due, now, os_now_us());
}

void server_run(Server *server) {
    const ServerHooks *hooks = &server->hooks;
    Micros waiting_since = os_now_us();
    for (PassResult result = pass(server); !result.finished; result = pass(server)) {
        const Micros now = os_now_us();
        const Micros took_us = min64(now - server->pass_began_us, LONGEST_BATCH_DELAY_US);
        server->pass_us += (took_us - server->pass_us) / 16;
        if (hooks->passed != NULL) {
            result.due = min64(result.due, hooks->passed(hooks->context, now - waiting_since, now));
        }
        waiting_since = sleep_until_work(server, result, now);
    }
}

static void *run_thread(void *server) {
    server_run(server);
    return NULL;
}

Server *server_start(const ServerOptions *options, ServerError *error) {
    Server *server = server_open(options, error);
    if (server == NULL) {
        return NULL;
    }
    server->has_thread = pthread_create(&server->thread, NULL, run_thread, server) == 0;
    return server->has_thread ? server : fail(server, SERVER_NO_RESOURCES, options->address, error);
}

void server_close(Server *server) {
    if (server == NULL) {
        return;
    }
    if (server->has_thread) {
        server_stop(server);
        pthread_join(server->thread, NULL);
    }
    udp_sockets_close(&server->udp);
    server_core_destroy(server->core);
    web_server_stop(server->web);
    waiter_destroy(server->waiter);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

void server_drain(Server *server) {
    server->drain_asked = true;
    waiter_wake(server->waiter);
}

void server_stop(Server *server) {
    server->stop_asked = true;
    waiter_wake(server->waiter);
}

ServerStats server_stats(Server *server) {
    pthread_mutex_lock(&server->lock);
    const ServerStats stats = server_core_stats(server->core);
    pthread_mutex_unlock(&server->lock);
    return stats;
}

void server_call(Server *server, void (*work)(ServerCore *core, Micros now, void *context),
                 void *context) {
    pthread_mutex_lock(&server->lock);
    work(server->core, os_now_us(), context);
    pthread_mutex_unlock(&server->lock);
    waiter_wake(server->waiter);
}

void server_set_proxy(Server *server, const Invite *public_url, const TrustedProxies *proxies) {
    if (server->web != NULL) {
        web_server_set_proxy(server->web, public_url, proxies);
    }
}

uint16_t server_port(const Server *server) {
    return server->address.port;
}

Fingerprint server_fingerprint(const Server *server) {
    return server_core_fingerprint(server->core);
}

const ServerWeb *server_web(const Server *server) {
    return &server->web_status;
}

bool server_has_full_buffer(const Server *server) {
    return server->buffer_bytes >= UDP_BUFFER_BYTES;
}
