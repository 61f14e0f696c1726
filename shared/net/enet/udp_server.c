#include "shared/net/enet/udp_server.h"

#include "shared/net/enet/cookie.h"
#include "shared/net/enet/udp_host.h"
#include "shared/net/secrets.h"
#include "shared/net/sockets.h"

#include <stdlib.h>

enum {
    DATAGRAMS_PER_PASS = 1024,
    SPARE_PEERS = ENET_PROTOCOL_MAXIMUM_PEER_ID - TRANSPORT_MAX_LINKS
};

/* The transport's handle on a client. An ENet peer's `data` points to it. */
typedef struct Client {
    ENetPeer *peer; /* NULL until ENet has taken its connect */
    int link;       /* NO_TRANSPORT_LINK once it is dropped */
    size_t place;   /* in UdpServer.clients */
    NetAddress address;
    uint32_t connect_id;
    uint64_t next_flush; /* it has a packet queued while this is above UdpHost.flushes */
    int deferred;        /* the number of its datagrams in UdpServer.deferred */
    struct Client *next_dropped;
} Client;

/* A datagram that waits for its client's earlier one to be flushed. Each flush scans every peer, so
 * flushing for each of these would make a message to everyone take quadratic time. */
typedef struct Deferred {
    struct Deferred *next;
    Client *client;
    Datagram datagram;
    uint8_t bytes[];
} Deferred;

struct UdpServer {
    ServerTransport transport;
    UdpHost host;
    CookieKey cookie_key;
    Micros now;
    bool watched, readable; /* see udp_server_readable_flag */
    uint64_t queries;
    Client *connecting; /* whose connect was the latest datagram that ENet was shown */
    Client *dropped;    /* to be freed when ENet holds nothing of theirs */
    Deferred *deferred, **deferred_end; /* oldest first */
    size_t peers_used;                  /* one past the highest that has a client */
    size_t client_count;
    Client *clients[];
};

static bool reject(UdpServer *server, Rejection rejection) {
    server->host.traffic->rejections[rejection]++;
    return false;
}

static void free_client(UdpServer *server, Client *client) {
    if (client->peer != NULL) {
        enet_peer_reset(client->peer);
        client->peer->data = NULL;
    }
    while (server->peers_used > 0 &&
           server->host.enet->peers[server->peers_used - 1].data == NULL) {
        server->peers_used--;
    }
    Client *last = server->clients[--server->client_count];
    server->clients[client->place] = last;
    last->place = client->place;
    free(client);
}

static void lose_client(UdpServer *server, Client *client) {
    const int link = client->link;
    if (link != NO_TRANSPORT_LINK) {
        server->transport.drop(&server->transport, client);
        server->transport.owner.closed(server->transport.owner.context, link, server->now);
    }
}

/* ENet reports a peer only when its connect is complete, so the new one is found by looking. */
static void find_new_peer(UdpServer *server) {
    Client *client = server->connecting;
    if (client == NULL) {
        return;
    }
    server->connecting = NULL;
    const ENetHost *enet = server->host.enet;
    for (ENetPeer *peer = enet->peers; peer < enet->peers + enet->peerCount; peer++) {
        if (peer->data == NULL && peer->state != ENET_PEER_STATE_DISCONNECTED) {
            peer->data = client;
            client->peer = peer;
            const size_t used = (size_t)(peer - enet->peers) + 1;
            server->peers_used = used > server->peers_used ? used : server->peers_used;
            return;
        }
    }
    lose_client(server, client);
}

static bool answer_query(UdpServer *server, NetAddress from, const uint8_t *bytes, size_t size) {
    QueryReply reply = {0};
    if (!query_read(bytes, size, &reply.nonce)) {
        return false;
    }
    reply.cookie = cookie_make(&server->cookie_key, from, server->now);
    server->transport.owner.describe(server->transport.owner.context, &reply.server);
    uint8_t written[QUERY_REPLY_MAX_BYTES];
    udp_host_send_connectionless(&server->host, from, written, query_reply_write(&reply, written));
    server->host.traffic->queries++;
    server->queries++;
    return true;
}

static bool filter_connect(UdpServer *server, NetAddress from, const UdpCommand *connect) {
    if (!cookie_is_valid(&server->cookie_key, from, connect->cookie, server->now)) {
        return reject(server, REJECTION_COOKIE);
    }
    for (size_t i = 0; i < server->client_count; i++) {
        const Client *known = server->clients[i];
        if (known->connect_id == connect->connect_id && address_equal(known->address, from)) {
            if (known->peer != NULL) {
                udp_peer_repeat(known->peer);
            }
            return false;
        }
    }
    Client *client =
        server->client_count < server->host.enet->peerCount ? malloc(sizeof *client) : NULL;
    if (client == NULL) {
        return reject(server, REJECTION_CROWDED);
    }
    *client =
        (Client){.place = server->client_count, .address = from, .connect_id = connect->connect_id};
    server->clients[server->client_count++] = client;
    const TransportOwner *owner = &server->transport.owner;
    client->link = owner->accept(owner->context, &server->transport, client, from.ip, server->now);
    if (client->link == NO_TRANSPORT_LINK) {
        free_client(server, client);
        return false;
    }
    server->connecting = client;
    return true;
}

static bool filter(void *context, NetAddress from, const uint8_t *bytes, size_t size) {
    UdpServer *server = context;
    find_new_peer(server);
    UdpCommand command;
    if (!udp_command_read(bytes, size, &command)) {
        return !answer_query(server, from, bytes, size) && reject(server, REJECTION_JUNK);
    }
    if (command.kind == UDP_CONNECT) {
        return filter_connect(server, from, &command);
    }
    const ENetHost *enet = server->host.enet;
    const Client *client = command.peer < enet->peerCount ? enet->peers[command.peer].data : NULL;
    if (client == NULL || client->link == NO_TRANSPORT_LINK || command.kind == UDP_VERIFY ||
        !address_equal(from, client->address)) {
        return reject(server, REJECTION_JUNK);
    }
    const bool half_open = client->peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
    if (command.kind == UDP_ACKNOWLEDGE) {
        return half_open;
    }
    if (half_open) { /* the acknowledgement was lost */
        udp_peer_repeat(client->peer);
        return false;
    }
    const TransportOwner *owner = &server->transport.owner;
    return command.packet.kind == DATAGRAM_HANDSHAKE ||
           (!command.misnumbered &&
            owner->is_authentic(owner->context, client->link, command.packet)) ||
           reject(server, REJECTION_UNSEALED);
}

static void report_events(UdpServer *server) {
    const TransportOwner *owner = &server->transport.owner;
    for (ENetEvent event; udp_host_next_event(&server->host, &event);) {
        Client *client = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            lose_client(server, client);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (client->link != NO_TRANSPORT_LINK) {
                const Datagram datagram = {(DatagramKind)event.channelID, event.packet->data,
                                           event.packet->dataLength};
                owner->received(owner->context, client->link, datagram, server->now);
            }
            enet_packet_destroy(event.packet);
        }
    }
}

static bool has_queued(const UdpServer *server, const Client *client) {
    return client->next_flush > server->host.flushes;
}

static void queue(UdpServer *server, Client *client, Datagram datagram) {
    client->next_flush = server->host.flushes + 1;
    udp_host_queue(&server->host, client->peer, datagram);
}

/* Queues each client's oldest. */
static void queue_deferred(UdpServer *server) {
    server->deferred_end = &server->deferred;
    for (Deferred *one; (one = *server->deferred_end) != NULL;) {
        if (has_queued(server, one->client)) {
            server->deferred_end = &one->next;
        } else {
            queue(server, one->client, one->datagram);
            one->client->deferred--;
            *server->deferred_end = one->next;
            free(one);
        }
    }
}

/* Never while events are waiting: resetting such a peer corrupts ENet 1.3.17's queue of them. */
static void flush(ServerTransport *transport) {
    UdpServer *server = (UdpServer *)transport;
    udp_host_flush(&server->host);
    while (server->deferred != NULL) {
        queue_deferred(server);
        udp_host_flush(&server->host);
    }
    while (server->dropped != NULL) {
        Client *client = server->dropped;
        server->dropped = client->next_dropped;
        free_client(server, client);
    }
}

static Micros receive(ServerTransport *transport, Micros now) {
    UdpServer *server = (UdpServer *)transport;
    server->host.traffic = transport->owner.traffic;
    server->now = now;
    if (server->watched && !server->readable) {
        return NEVER;
    }
    for (int budget = DATAGRAMS_PER_PASS; budget > 0;) {
        udp_host_fit_peers(&server->host, server->peers_used);
        const int charge = (server->readable ? udp_host_service : udp_host_read)(&server->host);
        server->readable = false;
        if (charge == 0) {
            return NEVER;
        }
        budget -= charge;
        find_new_peer(server);
        report_events(server);
        if (server->dropped != NULL) {
            flush(transport);
        }
        /* Reading again for what has come meanwhile would cost two more scans of every peer. */
        if (server->host.drained) {
            return NEVER;
        }
    }
    return now;
}

static void send_to(ServerTransport *transport, void *peer, Datagram datagram) {
    UdpServer *server = (UdpServer *)transport;
    Client *client = peer;
    if (client->deferred == 0 && !has_queued(server, client)) {
        queue(server, client, datagram);
        return;
    }
    Deferred *later = malloc(sizeof *later + datagram.size);
    if (later != NULL) {
        memcpy(later->bytes, datagram.bytes, datagram.size);
        later->next = NULL;
        later->client = client;
        later->datagram = (Datagram){datagram.kind, later->bytes, datagram.size};
        client->deferred++;
        *server->deferred_end = later;
        server->deferred_end = &later->next;
    }
}

static void drop(ServerTransport *transport, void *peer) {
    UdpServer *server = (UdpServer *)transport;
    Client *client = peer;
    client->link = NO_TRANSPORT_LINK;
    client->next_dropped = server->dropped;
    server->dropped = client;
}

static void destroy(ServerTransport *transport) {
    UdpServer *server = (UdpServer *)transport;
    udp_host_close(&server->host);
    while (server->deferred != NULL) {
        Deferred *unsent = server->deferred;
        server->deferred = unsent->next;
        free(unsent);
    }
    for (size_t i = 0; i < server->client_count; i++) {
        free(server->clients[i]);
    }
    free(server);
}

static BindResult bind_to(UdpServer *server, NetAddress *address) {
    const ENetSocket socket = server->host.enet->socket;
    ENetAddress bound = address_to_enet(*address);
    if (!ip_is_v4(address->ip) && !ip_is_any(address->ip)) {
        return BIND_NO_SUCH_ADDRESS;
    }
    if (enet_socket_bind(socket, &bound) != 0) {
        return SOCKET_FAILED_WITH(EADDRINUSE) ? BIND_IN_USE
               : SOCKET_FAILED_WITH(EACCES)   ? BIND_FORBIDDEN
                                              : BIND_NO_SUCH_ADDRESS;
    }
    enet_socket_get_address(socket, &bound);
    *address = address_from_enet(bound);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, UDP_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, UDP_BUFFER_BYTES);
    return BIND_DONE;
}

static UdpServer *create(size_t peers) {
    UdpServer *server = calloc(1, sizeof *server + peers * sizeof(Client *));
    if (server == NULL) {
        return NULL;
    }
    server->transport = (ServerTransport){
        .receive = receive, .send = send_to, .flush = flush, .drop = drop, .destroy = destroy};
    server->deferred_end = &server->deferred;
    if (!udp_host_open(&server->host, peers, filter, server)) {
        free(server);
        return NULL;
    }
    return server;
}

UdpServer *udp_server_open(NetAddress *address, int link_count, BindResult *result) {
    UdpServer *server = create((size_t)link_count + SPARE_PEERS);
    *result = server != NULL ? bind_to(server, address) : BIND_NO_RESOURCES;
    if (*result == BIND_DONE) {
        secure_random(&server->cookie_key, sizeof server->cookie_key);
        return server;
    }
    if (server != NULL) {
        destroy(&server->transport);
    }
    return NULL;
}

static void share_port(const UdpServer *first, const UdpServer *second, bool shared) {
    enet_socket_set_option(first->host.enet->socket, ENET_SOCKOPT_REUSEADDR, shared);
    enet_socket_set_option(second->host.enet->socket, ENET_SOCKOPT_REUSEADDR, shared);
}

/* The port is shared only for the moment of binding, so that no other program can join in. */
UdpServer *udp_server_open_beside(const UdpServer *first, NetAddress address) {
    UdpServer *server = create(first->host.peer_capacity);
    if (server == NULL) {
        return NULL;
    }
    server->cookie_key = first->cookie_key;
    share_port(first, server, true);
    const BindResult result = bind_to(server, &address);
    share_port(first, server, false);
    if (result != BIND_DONE) {
        destroy(&server->transport);
        return NULL;
    }
    return server;
}

ServerTransport *udp_server_transport(UdpServer *server) {
    return &server->transport;
}

int udp_server_buffer_bytes(const UdpServer *server) {
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(server->host.enet->socket, SOL_SOCKET, SO_RCVBUF, (char *)&granted, &size);
    return granted;
}

bool *udp_server_readable_flag(UdpServer *server) {
    server->watched = true;
    return &server->readable;
}

intptr_t udp_server_socket(const UdpServer *server) {
    return (intptr_t)server->host.enet->socket;
}

uint64_t udp_server_queries(const UdpServer *server) {
    return server->queries;
}
