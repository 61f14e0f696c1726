#include "server/web/websocket_transport.h"

#include "server/web/handover.h"
#include "shared/base/rate_limit.h"
#include "shared/web/websocket.h"

#include <stdlib.h>

enum {
    /* A read and a frame each count as one unit of work, whatever they hold, so that pings, empty
     * fragments and single bytes are limited as well as messages. A player needs under 100. */
    WORK_PER_SECOND = 500,
    WORK_BURST = 4000,
    WORK_PER_PASS = 1024,
    HANDOVERS_PER_PASS = 32,
};

typedef struct Transport Transport;
typedef struct Peer Peer;

/* A peer is in each queue at most once, and a dropped one is freed when it has left both. */
typedef enum QueueKind { TO_READ, TO_FLUSH, QUEUE_COUNT } QueueKind;

typedef struct PeerQueue {
    Peer *first, *last;
} PeerQueue;

struct Peer {
    Transport *transport;
    Peer *previous, *next; /* among all of the transport's */
    Peer *next_queued[QUEUE_COUNT];
    bool queued[QUEUE_COUNT];
    bool dropped;
    int link;
    Micros rate_limit;
    Handover handover;
    WebSocket *websocket;
    struct event *on_readable, *on_writable;
};

struct Transport {
    ServerTransport transport;
    struct event_base *base;
    struct bufferevent *channel;
    Peer *peers;
    PeerQueue queues[QUEUE_COUNT];
};

static void enqueue(Peer *peer, QueueKind kind) {
    PeerQueue *queue = &peer->transport->queues[kind];
    if (!peer->queued[kind]) {
        peer->queued[kind] = true;
        peer->next_queued[kind] = NULL;
        *(queue->first == NULL ? &queue->first : &queue->last->next_queued[kind]) = peer;
        queue->last = peer;
    }
}

static Peer *dequeue(Transport *transport, QueueKind kind) {
    Peer *peer = transport->queues[kind].first;
    if (peer != NULL) {
        peer->queued[kind] = false;
        transport->queues[kind].first = peer->next_queued[kind];
    }
    return peer;
}

/* This runs outside the server's lock, so it must not touch TO_FLUSH, which another thread's `send`
 * may be adding to. A peer that has been read is flushed too. */
static void on_ready(evutil_socket_t socket, short what, void *peer) {
    (void)socket, (void)what;
    enqueue(peer, TO_READ);
}

static void free_peer(Peer *peer) {
    Transport *transport = peer->transport;
    *(peer->previous == NULL ? &transport->peers : &peer->previous->next) = peer->next;
    if (peer->next != NULL) {
        peer->next->previous = peer->previous;
    }
    if (peer->on_readable != NULL) {
        event_free(peer->on_readable);
    }
    if (peer->on_writable != NULL) {
        event_free(peer->on_writable);
    }
    if (peer->websocket != NULL) {
        websocket_close(peer->websocket);
    }
    handover_send(transport->channel, &peer->handover);
    free(peer);
}

static void drop(ServerTransport *transport, void *handle) {
    (void)transport;
    Peer *peer = handle;
    peer->dropped = true;
    enqueue(peer, TO_FLUSH);
}

static void adopt(Transport *transport, const Handover *handover, Micros now) {
    Peer *peer = malloc(sizeof *peer);
    if (peer == NULL) {
        handover_send(transport->channel, handover);
        return;
    }
    const evutil_socket_t socket = handover->socket;
    *peer = (Peer){
        .transport = transport,
        .next = transport->peers,
        .link = NO_TRANSPORT_LINK,
        .handover = *handover,
        .websocket = websocket_create(socket, WEBSOCKET_SERVER),
        .on_readable = event_new(transport->base, socket, EV_READ | EV_PERSIST, on_ready, peer),
        .on_writable = event_new(transport->base, socket, EV_WRITE, on_ready, peer),
    };
    if (peer->next != NULL) {
        peer->next->previous = peer;
    }
    transport->peers = peer;
    const TransportOwner *owner = &transport->transport.owner;
    if (peer->websocket != NULL && peer->on_readable != NULL && peer->on_writable != NULL) {
        peer->link =
            owner->accept(owner->context, &transport->transport, peer, handover->client, now);
    }
    if (peer->link == NO_TRANSPORT_LINK) {
        drop(&transport->transport, peer);
    } else {
        event_add(peer->on_readable, NULL);
    }
}

/* Returns the work that it took. */
static int read_peer(Peer *peer, Micros now) {
    const TransportOwner *owner = &peer->transport->transport.owner;
    WebSocketInput input;
    const bool open = websocket_read(peer->websocket, &input);
    const int work = 1 + input.frames;
    const bool flooding = !rate_limit_allows(&peer->rate_limit, work * SECOND / WORK_PER_SECOND,
                                             WORK_BURST / work, now);
    owner->traffic->rejections[REJECTION_FLOOD] += flooding;
    Datagram datagram;
    while (!flooding && !peer->dropped && websocket_next_datagram(&input, &datagram)) {
        owner->traffic->datagrams_received++;
        owner->traffic->bytes_received += datagram.size;
        owner->received(owner->context, peer->link, datagram, now);
    }
    if ((flooding || !open) && !peer->dropped) {
        drop(&peer->transport->transport, peer);
        owner->closed(owner->context, peer->link, now);
    } else if (websocket_has_output(peer->websocket)) {
        enqueue(peer, TO_FLUSH);
    }
    return work;
}

static Micros receive(ServerTransport *base, Micros now) {
    Transport *transport = (Transport *)base;
    int handovers = 0;
    Handover handover;
    for (; handovers < HANDOVERS_PER_PASS && handover_receive(transport->channel, &handover);
         handovers++) {
        adopt(transport, &handover, now);
    }
    Peer *peer;
    for (int work = 0; work < WORK_PER_PASS && (peer = dequeue(transport, TO_READ)) != NULL;) {
        if (peer->dropped) {
            enqueue(peer, TO_FLUSH);
        } else {
            work += read_peer(peer, now);
        }
    }
    return handovers == HANDOVERS_PER_PASS || transport->queues[TO_READ].first != NULL ? now
                                                                                       : NEVER;
}

static void send_datagram(ServerTransport *transport, void *handle, Datagram datagram) {
    Peer *peer = handle;
    websocket_queue(peer->websocket, datagram);
    enqueue(peer, TO_FLUSH);
    transport->owner.traffic->datagrams_sent++;
    transport->owner.traffic->bytes_sent += datagram.size;
}

static void flush(ServerTransport *base) {
    for (Peer *peer; (peer = dequeue((Transport *)base, TO_FLUSH)) != NULL;) {
        if (peer->dropped && !peer->queued[TO_READ]) {
            free_peer(peer);
        } else if (!websocket_flush(peer->websocket)) {
            event_add(peer->on_writable, NULL);
        }
    }
}

static void destroy(ServerTransport *base) {
    Transport *transport = (Transport *)base;
    for (Peer *next = transport->peers, *peer; (peer = next) != NULL;) {
        next = peer->next;
        free_peer(peer);
    }
    bufferevent_free(transport->channel);
    free(transport);
}

ServerTransport *websocket_transport_create(struct event_base *base, evutil_socket_t channel) {
    Transport *transport = malloc(sizeof *transport);
    struct bufferevent *stream =
        transport == NULL ? NULL : bufferevent_socket_new(base, channel, 0);
    if (stream == NULL) {
        free(transport);
        return NULL;
    }
    *transport = (Transport){
        .transport = {.receive = receive,
                      .send = send_datagram,
                      .flush = flush,
                      .drop = drop,
                      .destroy = destroy},
        .base = base,
        .channel = stream,
    };
    bufferevent_enable(stream, EV_READ);
    return &transport->transport;
}
