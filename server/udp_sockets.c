#include "server/udp_sockets.h"

#include "shared/os/os.h"

#include <event2/event.h>

static const Micros LOOK_GAP_US = SECOND;

static bool add(UdpSockets *sockets, UdpServer *server, Ip ip) {
    ServerTransport *transport = udp_server_transport(server);
    struct event *watch =
        waiter_watch(sockets->waiter, udp_server_socket(server), udp_server_readable_flag(server));
    if (watch == NULL) {
        transport->destroy(transport);
        return false;
    }
    server_core_add_transport(sockets->core, transport);
    sockets->each[sockets->count].server = server;
    sockets->each[sockets->count].watch = watch;
    sockets->each[sockets->count++].ip = ip;
    return true;
}

static void cover_addresses(UdpSockets *sockets, bool has_clients) {
    OsInterface own[4 * UDP_SOCKET_LIMIT];
    const size_t count = os_interfaces(own, sizeof own / sizeof *own);
    if (count == 1 && sockets->count == 1) {
        sockets->only_ip = own[0].address;
        return;
    }
    for (size_t i = 0; i < count && sockets->count < UDP_SOCKET_LIMIT; i++) {
        /* A new socket for the old address would take its clients' datagrams from the first. */
        bool covered = has_clients && ip_equal(own[i].address, sockets->only_ip);
        for (int known = 1; known < sockets->count; known++) {
            covered |= ip_equal(own[i].address, sockets->each[known].ip);
        }
        UdpServer *server =
            covered ? NULL
                    : udp_server_open_beside(sockets->each[0].server,
                                             (NetAddress){own[i].address, sockets->port});
        if (server != NULL) {
            add(sockets, server, own[i].address);
        }
    }
}

BindResult udp_sockets_open(UdpSockets *sockets, ServerCore *core, Waiter *waiter,
                            NetAddress *address) {
    sockets->core = core;
    sockets->waiter = waiter;
    BindResult result;
    UdpServer *first = udp_server_open(address, server_core_link_count(core), &result);
    if (first == NULL || !add(sockets, first, address->ip)) {
        return first == NULL ? result : BIND_NO_RESOURCES;
    }
    sockets->port = address->port;
    if (ip_is_any(address->ip)) {
        cover_addresses(sockets, false);
    }
    return BIND_DONE;
}

void udp_sockets_update(UdpSockets *sockets, Micros now) {
    const uint64_t queries = udp_server_queries(sockets->each[0].server);
    if (queries != sockets->queries_seen && now >= sockets->look_at_us &&
        ip_is_any(sockets->each[0].ip)) {
        sockets->queries_seen = queries;
        sockets->look_at_us = now + LOOK_GAP_US;
        cover_addresses(sockets, true);
    }
}

void udp_sockets_close(UdpSockets *sockets) {
    while (sockets->count > 0) {
        event_free(sockets->each[--sockets->count].watch);
    }
}
