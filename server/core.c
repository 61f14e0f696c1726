#include "server/core.h"

#include "shared/base/minmax.h"
#include "shared/net/listener.h"

#include <stdlib.h>

/* Links beyond max_players, for those who are dialling, rejoining or being refused. */
enum { SPARE_LINKS = 256 };

struct ServerCore {
    ServerOptions options;
    Listener *listener;
    Lobby *lobby;
    ServerAddresses addresses;
    Micros drain_by; /* NEVER until draining */
};

static void describe(void *context, ServerInfo *info) {
    const ServerCore *core = context;
    info->addresses = core->addresses;
    info->name = core->options.name;
    info->players = lobby_players(core->lobby);
    info->max_players = core->options.lobby.max_players;
    info->rooms = lobby_rooms(core->lobby);
    info->hosted = core->options.lobby.hosted;
    info->draining = core->drain_by != NEVER;
}

static void link_opened(void *context, int link, Ip ip, const Proof *proof, Micros now) {
    lobby_open(((ServerCore *)context)->lobby, link, ip, proof, now);
}

static void link_received(void *context, int link, const uint8_t *bytes, size_t size, Micros now) {
    lobby_receive(((ServerCore *)context)->lobby, link, bytes, size, now);
}

static void link_lost(void *context, int link, Micros now) {
    lobby_lose(((ServerCore *)context)->lobby, link, now);
}

static void send_on_link(void *context, LinkId link, const uint8_t *bytes, size_t size) {
    listener_send(((ServerCore *)context)->listener, link, bytes, size);
}

static void close_link(void *context, LinkId link) {
    listener_drop(((ServerCore *)context)->listener, link);
}

static void admit_link(void *context, LinkId link) {
    listener_admit(((ServerCore *)context)->listener, link);
}

static void give_random(void *context, void *bytes, size_t size) {
    const ServerHooks *hooks = &((ServerCore *)context)->options.hooks;
    if (hooks->random != NULL) {
        hooks->random(hooks->context, bytes, size);
    } else {
        secure_random(bytes, size);
    }
}

static void report(void *context, const LobbyEvent *event) {
    const ServerHooks *hooks = &((ServerCore *)context)->options.hooks;
    if (hooks->event != NULL) {
        hooks->event(hooks->context, event);
    }
}

static Ticket issue_ticket(void *context) {
    return listener_issue_ticket(((ServerCore *)context)->listener);
}

static bool ticket_is_valid(void *context, const Ticket *ticket) {
    return listener_ticket_is_valid(((ServerCore *)context)->listener, ticket);
}

static void sign(void *context, const void *text, size_t size, uint8_t tag[16]) {
    listener_sign(((ServerCore *)context)->listener, text, size, tag);
}

static void complete_lobby_options(ServerCore *core) {
    LobbyOptions *lobby = &core->options.lobby;
    lobby->hooks = (LobbyHooks){.context = core,
                                .send = send_on_link,
                                .close = close_link,
                                .admit = admit_link,
                                .secure_random = give_random,
                                .event = report,
                                .issue_ticket = issue_ticket,
                                .ticket_is_valid = ticket_is_valid,
                                .sign = sign};
    lobby->link_count = (int)min64(lobby->max_players + SPARE_LINKS, TRANSPORT_MAX_LINKS);
    if (lobby->seed == 0) {
        give_random(core, &lobby->seed, sizeof lobby->seed);
    }
    if (lobby->hosted_code == 0) {
        give_random(core, &lobby->hosted_code, sizeof lobby->hosted_code);
        lobby->hosted_code &= (1U << ROOM_CODE_BITS) - 1;
    }
}

ServerCore *server_core_create(const ServerOptions *options) {
    ServerCore *core = malloc(sizeof *core);
    if (core == NULL) {
        return NULL;
    }
    *core = (ServerCore){.options = *options, .drain_by = NEVER};
    core->options.password = NULL;
    core->options.identity = NULL;
    complete_lobby_options(core);
    const char *password = options->password;
    core->listener = listener_create(&(ListenerOptions){
        .hooks = {core, describe, link_opened, link_received, link_lost},
        .link_count = core->options.lobby.link_count,
        .max_per_address = options->lobby.max_per_address,
        .password = password != NULL && password[0] != '\0' ? password : NULL,
        .identity = options->identity,
    });
    core->lobby = lobby_create(&core->options.lobby);
    if (core->listener == NULL || core->lobby == NULL) {
        server_core_destroy(core);
        return NULL;
    }
    return core;
}

void server_core_destroy(ServerCore *core) {
    if (core != NULL) {
        lobby_destroy(core->lobby);
        listener_destroy(core->listener);
        free(core);
    }
}

void server_core_add_transport(ServerCore *core, ServerTransport *transport) {
    listener_add_transport(core->listener, transport);
}

ServerStep server_core_step(ServerCore *core, Micros now) {
    const Micros listener_due = listener_receive(core->listener, now);
    const Micros lobby_due = lobby_advance(core->lobby, now);
    const ServerStep step = {
        .due = min64(min64(listener_due, lobby_due), core->drain_by),
        .backlog = listener_due <= now,
        .finished = now >= core->drain_by || lobby_drained(core->lobby),
    };
    if (step.finished) {
        lobby_shut_down(core->lobby, now);
    }
    listener_flush(core->listener);
    return step;
}

void server_core_drain(ServerCore *core, Micros now) {
    if (core->drain_by == NEVER) {
        core->drain_by = now + core->options.drain_us;
        lobby_drain(core->lobby, core->drain_by, now);
    }
}

void server_core_shut_down(ServerCore *core, Micros now) {
    lobby_shut_down(core->lobby, now);
    listener_flush(core->listener);
}

void server_core_set_password(ServerCore *core, const char *password) {
    listener_set_password(core->listener, password);
}

int server_core_link_count(const ServerCore *core) {
    return core->options.lobby.link_count;
}

void server_core_publish(ServerCore *core, const ServerAddresses *addresses) {
    core->addresses = *addresses;
}

Lobby *server_core_lobby(const ServerCore *core) {
    return core->lobby;
}

int server_core_links(const ServerCore *core) {
    return listener_links(core->listener);
}

ServerStats server_core_stats(const ServerCore *core) {
    return (ServerStats){.lobby = lobby_count(core->lobby),
                         .traffic = *listener_traffic(core->listener),
                         .links = listener_links(core->listener),
                         .draining = core->drain_by != NEVER};
}

Fingerprint server_core_fingerprint(const ServerCore *core) {
    return listener_fingerprint(core->listener);
}
