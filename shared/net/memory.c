#include "shared/net/memory.h"

#include <stdlib.h>
#include <string.h>

/* Each end empties its queue on every frame. A full one loses datagrams, as a socket does. */
enum { QUEUE_LENGTH = 64 };

typedef struct Slot {
    DatagramKind kind;
    size_t size;
    uint8_t bytes[DATAGRAM_MAX_BYTES];
} Slot;

typedef struct Queue {
    size_t written, read; /* datagrams so far */
    Slot slots[QUEUE_LENGTH];
} Queue;

/* One client's transport. The network frees it once both ends have let go of it. */
typedef struct Channel {
    ClientTransport transport;
    struct Channel *next;
    int link;
    bool closed;  /* by the client */
    bool dropped; /* by the server */
    Queue up, down;
} Channel;

struct MemoryNetwork {
    ServerTransport transport;
    Channel *channels;
};

static void enqueue(Queue *queue, Datagram datagram) {
    if (queue->written - queue->read < QUEUE_LENGTH) {
        Slot *slot = &queue->slots[queue->written++ % QUEUE_LENGTH];
        slot->kind = datagram.kind;
        slot->size = datagram.size;
        memcpy(slot->bytes, datagram.bytes, datagram.size);
    }
}

/* The bytes last until the other end next sends. */
static bool dequeue(Queue *queue, Datagram *datagram) {
    if (queue->read == queue->written) {
        return false;
    }
    const Slot *slot = &queue->slots[queue->read++ % QUEUE_LENGTH];
    *datagram = (Datagram){slot->kind, slot->bytes, slot->size};
    return true;
}

/* The server's end. */

static void deliver(ServerTransport *transport, Channel *channel, Micros now) {
    const TransportOwner *owner = &transport->owner;
    for (Datagram datagram; dequeue(&channel->up, &datagram);) {
        if (channel->link == NO_TRANSPORT_LINK && !channel->dropped) {
            channel->link = owner->accept(owner->context, transport, channel, ip_loopback(), now);
        }
        if (channel->link != NO_TRANSPORT_LINK) {
            owner->received(owner->context, channel->link, datagram, now);
        }
    }
}

static Micros server_receive(ServerTransport *transport, Micros now) {
    Channel **place = &((MemoryNetwork *)transport)->channels;
    while (*place != NULL) {
        Channel *channel = *place;
        deliver(transport, channel, now);
        if (channel->closed && channel->link == NO_TRANSPORT_LINK) {
            *place = channel->next;
            free(channel);
        } else {
            place = &channel->next;
        }
    }
    return NEVER;
}

static void server_send(ServerTransport *transport, void *peer, Datagram datagram) {
    (void)transport;
    enqueue(&((Channel *)peer)->down, datagram);
}

static void server_flush(ServerTransport *transport) {
    (void)transport;
}

static void server_drop(ServerTransport *transport, void *peer) {
    (void)transport;
    Channel *channel = peer;
    channel->link = NO_TRANSPORT_LINK;
    channel->dropped = true;
}

static void server_destroy(ServerTransport *transport) {
    MemoryNetwork *network = (MemoryNetwork *)transport;
    while (network->channels != NULL) {
        Channel *channel = network->channels;
        network->channels = channel->next;
        free(channel);
    }
    free(network);
}

MemoryNetwork *memory_network_create(void) {
    MemoryNetwork *network = malloc(sizeof *network);
    if (network != NULL) {
        *network = (MemoryNetwork){.transport = {.receive = server_receive,
                                                 .send = server_send,
                                                 .flush = server_flush,
                                                 .drop = server_drop,
                                                 .destroy = server_destroy}};
    }
    return network;
}

ServerTransport *memory_network_transport(MemoryNetwork *network) {
    return &network->transport;
}

/* The client's end. */

static bool client_receive(ClientTransport *transport, Datagram *datagram, Micros now) {
    (void)now;
    return dequeue(&((Channel *)transport)->down, datagram);
}

static void client_send(ClientTransport *transport, Datagram datagram) {
    enqueue(&((Channel *)transport)->up, datagram);
}

static void client_close(ClientTransport *transport) {
    ((Channel *)transport)->closed = true;
}

static ClientTransport *dial(void *context, const Invite *server, NetAddress address, Micros now) {
    (void)server;
    (void)address;
    (void)now;
    MemoryNetwork *network = context;
    Channel *channel = calloc(1, sizeof *channel);
    if (channel == NULL) {
        return NULL;
    }
    channel->transport = (ClientTransport){.state = TRANSPORT_CONNECTED,
                                           .receive = client_receive,
                                           .send = client_send,
                                           .close = client_close};
    channel->link = NO_TRANSPORT_LINK;
    channel->next = network->channels;
    network->channels = channel;
    return &channel->transport;
}

TransportDialler memory_dialler(MemoryNetwork *network) {
    return (TransportDialler){network, dial};
}
