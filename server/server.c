#include "server/server.h"

#include "server/batch_delay.h"
#include "shared/base/minmax.h"
#include "shared/net/listener.h"
#include "shared/net/secrets.h"
#include "shared/os/os.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A wake-up is a datagram, which cannot arrive if the bound address has since gone. */
#define LONGEST_SLEEP_US (8 * SECOND)

/* Slots beyond max_players, for those who are dialling, rejoining or being refused. */
enum { SPARE_LINKS = 256 };

struct Server {
    ServerOptions options;
    Listener *listener;
    Lobby *lobby;
    RoomCode code;
    int buffer_bytes;
    Micros now;      /* of this pass */
    Micros pass_us;  /* how long one usually takes */
    Micros drain_by; /* NEVER until draining */
    atomic_bool drain_asked, stop_asked;
    pthread_mutex_t lock; /* held through each pass */
    bool has_thread;
    pthread_t thread;
};

static void describe(void *context, ServerInfo *info) {
    const Server *server = context;
    info->name = server->options.name;
    info->players = lobby_players(server->lobby);
    info->max_players = server->options.max_players;
    info->rooms = lobby_rooms(server->lobby);
    info->hosted = server->options.hosted;
    info->draining = server->drain_by != NEVER;
}

static void link_opened(void *context, int link, Ip ip, const Proof *proof) {
    Server *server = context;
    lobby_open(server->lobby, link, ip, proof, server->now);
}

static void link_received(void *context, int link, const uint8_t *bytes, size_t size) {
    Server *server = context;
    lobby_receive(server->lobby, link, bytes, size, server->now);
}

static void link_lost(void *context, int link) {
    Server *server = context;
    lobby_lose(server->lobby, link, server->now);
}

static void send_on_link(void *context, LinkId link, const uint8_t *bytes, size_t size) {
    listener_send(((Server *)context)->listener, link, bytes, size);
}

static void close_link(void *context, LinkId link) {
    listener_drop(((Server *)context)->listener, link);
}

static void admit_link(void *context, LinkId link) {
    listener_admit(((Server *)context)->listener, link);
}

static void give_random(void *context, void *bytes, size_t size) {
    (void)context;
    secure_random(bytes, size);
}

static void report(void *context, const LobbyEvent *event) {
    const ServerHooks *hooks = &((Server *)context)->options.hooks;
    if (hooks->event != NULL) {
        hooks->event(hooks->context, event);
    }
}

static bool create_parts(Server *server, const char *password) {
    const ServerOptions *options = &server->options;
    const int link_count = (int)min64(options->max_players + SPARE_LINKS, HOST_MAX_SLOTS);
    uint64_t seed;
    secure_random(&seed, sizeof seed);
    secure_random(&server->code, sizeof server->code);
    server->code &= (1U << ROOM_CODE_BITS) - 1;
    server->listener = listener_create(&(ListenerOptions){
        .hooks = {server, describe, link_opened, link_received, link_lost},
        .link_count = link_count,
        .max_per_address = options->max_per_address,
        .password = password != NULL && password[0] != '\0' ? password : NULL,
    });
    server->lobby = lobby_create(&(LobbyOptions){
        .hooks = {.context = server,
                  .send = send_on_link,
                  .close = close_link,
                  .admit = admit_link,
                  .secure_random = give_random,
                  .event = report},
        .link_count = link_count,
        .max_players = options->max_players,
        .max_per_address = options->max_per_address,
        .points = options->points,
        .level = options->level,
        .seed = seed,
        .hosted = options->hosted,
        .hosted_code = server->code,
    });
    return server->listener != NULL && server->lobby != NULL;
}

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

Server *server_open(const ServerOptions *options, ServerError *error) {
    static const ServerFault BIND_FAULTS[] = {[BIND_IN_USE] = SERVER_PORT_IN_USE,
                                              [BIND_FORBIDDEN] = SERVER_PORT_FORBIDDEN,
                                              [BIND_NO_SUCH_ADDRESS] = SERVER_NO_SUCH_ADDRESS};
    Server *server = calloc(1, sizeof *server);
    if (server == NULL) {
        return fail(NULL, SERVER_NO_RESOURCES, options->address, error);
    }
    server->options = *options;
    server->options.password = NULL;
    server->drain_by = NEVER;
    pthread_mutex_init(&server->lock, NULL);
    if (!create_parts(server, options->password)) {
        return fail(server, SERVER_NO_RESOURCES, options->address, error);
    }
    Host *host = listener_host(server->listener);
    server->buffer_bytes = host_grow_buffers(host, LISTENER_BUFFER_BYTES);
    const BindResult result = host_bind(host, &server->options.address);
    return result == BIND_DONE ? server
                               : fail(server, BIND_FAULTS[result], options->address, error);
}

/* What a pass leaves for later. */
typedef struct PassResult {
    Micros due;               /* of the next pass, if nothing arrives */
    Micros batch_delay_until; /* even if something does */
    bool finished;
} PassResult;

static PassResult pass(Server *server) {
    pthread_mutex_lock(&server->lock);
    const Micros now = server->now = os_now_us();
    if (server->drain_asked && server->drain_by == NEVER) {
        server->drain_by = now + server->options.drain_us;
        lobby_drain(server->lobby, server->drain_by, now);
    }
    const Micros listener_due = listener_pass(server->listener, now);
    const Micros lobby_due = lobby_advance(server->lobby, now);
    const Micros batch_delay =
        batch_delay_us(listener_links(server->listener), server->buffer_bytes, server->pass_us);
    const PassResult result = {
        .due = min64(min64(listener_due, lobby_due), server->drain_by),
        .batch_delay_until = listener_due > now ? now + batch_delay : now,
        .finished = server->stop_asked || now >= server->drain_by ||
                    (server->drain_by != NEVER && lobby_players(server->lobby) == 0),
    };
    if (result.finished) {
        lobby_shut_down(server->lobby, now);
    }
    pthread_mutex_unlock(&server->lock);
    return result;
}

/* Sleeps until there is work, and returns the earliest time at which that work can have come. */
static Micros rest(Server *server, PassResult result, Micros now) {
    Host *host = listener_host(server->listener);
    if (result.batch_delay_until > now) {
        os_sleep_until(result.batch_delay_until);
        if (host_wait(host, 0)) {
            return now;
        }
    }
    /* A request that came during the pass may have had its wake-up read by it. */
    if (!server->stop_asked && server->drain_asked == (server->drain_by != NEVER)) {
        host_wait(host, min64(result.due - os_now_us(), LONGEST_SLEEP_US));
    }
    return clamp64(result.due, now, os_now_us());
}

void server_run(Server *server) {
    const ServerHooks *hooks = &server->options.hooks;
    Micros waiting_since = os_now_us();
    for (PassResult result = pass(server); !result.finished; result = pass(server)) {
        const Micros now = os_now_us();
        server->pass_us +=
            (min64(now - server->now, LONGEST_BATCH_DELAY_US) - server->pass_us) / 16;
        if (hooks->passed != NULL) {
            result.due = min64(result.due, hooks->passed(hooks->context, now - waiting_since, now));
        }
        waiting_since = rest(server, result, now);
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
    if (server->lobby != NULL) {
        lobby_destroy(server->lobby);
    }
    listener_destroy(server->listener);
    pthread_mutex_destroy(&server->lock);
    free(server);
}

void server_drain(Server *server) {
    server->drain_asked = true;
    host_wake(listener_host(server->listener));
}

void server_stop(Server *server) {
    server->stop_asked = true;
    host_wake(listener_host(server->listener));
}

ServerStats server_stats(Server *server) {
    pthread_mutex_lock(&server->lock);
    const ServerStats stats = {.lobby = lobby_count(server->lobby),
                               .traffic = *host_traffic(listener_host(server->listener)),
                               .links = listener_links(server->listener),
                               .draining = server->drain_by != NEVER};
    pthread_mutex_unlock(&server->lock);
    return stats;
}

uint16_t server_port(const Server *server) {
    return server->options.address.port;
}

Fingerprint server_fingerprint(const Server *server) {
    return listener_fingerprint(server->listener);
}

RoomCode server_room_code(const Server *server) {
    return server->code;
}

bool server_has_full_buffer(const Server *server) {
    return server->buffer_bytes >= LISTENER_BUFFER_BYTES;
}
