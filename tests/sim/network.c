#include "tests/sim/network.h"

#include <stdlib.h>

typedef struct Channel Channel;

typedef struct Parcel {
    struct Parcel *next;
    Channel *channel;
    Micros arrival_us;
    int step; /* of connecting, from 1; or 0 for a datagram */
    DatagramKind kind;
    size_t size;
    uint8_t bytes[];
} Parcel;

/* In order of arrival. */
typedef struct Queue {
    Parcel *first, *last;
} Queue;

/* One client's transport. It lasts until the client has closed it, the server has dropped it, and
 * its parcels have arrived. */
struct Channel {
    ClientTransport transport;
    SimNetwork *network;    /* NULL once that is destroyed */
    Channel *next, **place; /* in the network's list */
    int references;
    void *client;
    Ip ip;
    bool cut[2]; /* by `upward` */
    bool closed, dropped;
    int link;
    int steps_done;
    Micros repeat_at;
    Queue inbox;
    Parcel *lent;
};

struct SimNetwork {
    ServerTransport transport;
    SimPath path;
    Channel *channels;
    Queue inbox;
};

static void enqueue(Queue *queue, Parcel *parcel) {
    const bool is_latest = queue->first != NULL && queue->last->arrival_us <= parcel->arrival_us;
    Parcel **place = is_latest ? &queue->last->next : &queue->first;
    while (*place != NULL && (*place)->arrival_us <= parcel->arrival_us) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
    queue->last = parcel->next == NULL ? parcel : queue->last;
}

static Parcel *dequeue(Queue *queue, Micros now) {
    Parcel *parcel = queue->first;
    if (parcel == NULL || parcel->arrival_us > now) {
        return NULL;
    }
    queue->first = parcel->next;
    return parcel;
}

static Micros path_now(const SimNetwork *network) {
    return network != NULL ? *network->path.now : NEVER;
}

static void release(Channel *channel) {
    if (--channel->references > 0) {
        return;
    }
    if (channel->network != NULL) {
        *channel->place = channel->next;
        if (channel->next != NULL) {
            channel->next->place = channel->place;
        }
    }
    free(channel);
}

static void empty_inbox(Channel *channel) {
    for (Parcel *parcel; (parcel = dequeue(&channel->inbox, NEVER)) != NULL;) {
        free(parcel);
    }
}

static void post(Channel *channel, bool upward, int step, const Datagram *datagram) {
    SimNetwork *network = channel->network;
    if (network == NULL || channel->cut[upward] || channel->closed) {
        return;
    }
    const SimPath *path = &network->path;
    const SimHop hop = {channel->client, upward, channel->link, datagram};
    Micros arrivals[2] = {0};
    const int copies = path->carry(path->context, &hop, arrivals);
    const size_t size = datagram != NULL ? datagram->size : 0;
    for (int copy = 0; copy < copies; copy++) {
        Parcel *parcel = malloc(sizeof *parcel + size);
        if (parcel == NULL) {
            return;
        }
        *parcel =
            (Parcel){.channel = channel, .arrival_us = arrivals[copy], .step = step, .size = size};
        if (datagram != NULL) {
            parcel->kind = datagram->kind;
            memcpy(parcel->bytes, datagram->bytes, size);
        }
        channel->references += upward;
        enqueue(upward ? &network->inbox : &channel->inbox, parcel);
    }
}

static Datagram datagram_in(const Parcel *parcel) {
    return (Datagram){parcel->kind, parcel->bytes, parcel->size};
}

/* The server's end. */

static void deliver(SimNetwork *network, const Parcel *parcel, Micros now) {
    const TransportOwner *owner = &network->transport.owner;
    Channel *channel = parcel->channel;
    if (parcel->step > 0) {
        post(channel, false, parcel->step, NULL);
        return;
    }
    if (channel->link == NO_TRANSPORT_LINK && !channel->dropped) {
        channel->link =
            owner->accept(owner->context, &network->transport, channel, channel->ip, now);
        channel->references += channel->link != NO_TRANSPORT_LINK;
    }
    if (channel->link != NO_TRANSPORT_LINK) {
        owner->received(owner->context, channel->link, datagram_in(parcel), now);
    }
}

static Micros server_receive(ServerTransport *transport, Micros now) {
    SimNetwork *network = (SimNetwork *)transport;
    for (Parcel *parcel; (parcel = dequeue(&network->inbox, path_now(network))) != NULL;) {
        deliver(network, parcel, now);
        release(parcel->channel);
        free(parcel);
    }
    return NEVER;
}

static void server_send(ServerTransport *transport, void *peer, Datagram datagram) {
    (void)transport;
    post(peer, false, 0, &datagram);
}

static void server_flush(ServerTransport *transport) {
    (void)transport;
}

static void server_drop(ServerTransport *transport, void *peer) {
    (void)transport;
    Channel *channel = peer;
    channel->link = NO_TRANSPORT_LINK;
    channel->dropped = true;
    release(channel);
}

static void server_destroy(ServerTransport *transport) {
    SimNetwork *network = (SimNetwork *)transport;
    for (Parcel *parcel; (parcel = dequeue(&network->inbox, NEVER)) != NULL; free(parcel)) {
        release(parcel->channel);
    }
    for (Channel *channel = network->channels, *next; channel != NULL; channel = next) {
        next = channel->next;
        channel->network = NULL;
        if (channel->link != NO_TRANSPORT_LINK) {
            server_drop(transport, channel);
        }
    }
    free(network);
}

SimNetwork *sim_network_create(SimPath path) {
    SimNetwork *network = malloc(sizeof *network);
    if (network != NULL) {
        *network = (SimNetwork){.transport = {.receive = server_receive,
                                              .send = server_send,
                                              .flush = server_flush,
                                              .drop = server_drop,
                                              .destroy = server_destroy},
                                .path = path};
    }
    return network;
}

ServerTransport *sim_network_transport(SimNetwork *network) {
    return &network->transport;
}

Micros sim_network_due(const SimNetwork *network) {
    return network->inbox.first != NULL ? network->inbox.first->arrival_us : NEVER;
}

void sim_network_cut(SimNetwork *network, const void *client, bool upward_only) {
    for (Channel *channel = network->channels; channel != NULL; channel = channel->next) {
        if (channel->client == client) {
            channel->cut[true] = true;
            channel->cut[false] |= !upward_only;
            if (!upward_only) {
                empty_inbox(channel);
            }
        }
    }
}

/* The client's end. */

static bool client_receive(ClientTransport *transport, Datagram *datagram, Micros now) {
    Channel *channel = (Channel *)transport;
    for (;;) {
        free(channel->lent);
        channel->lent = dequeue(&channel->inbox, path_now(channel->network));
        if (channel->lent == NULL) {
            break;
        }
        if (channel->lent->step == 0) {
            *datagram = datagram_in(channel->lent);
            return true;
        }
        if (channel->lent->step > channel->steps_done) {
            channel->steps_done++;
            channel->repeat_at = now;
            transport->state = TRANSPORT_ANSWERED;
        }
    }
    if (channel->network == NULL) {
        return false;
    }
    if (channel->steps_done == channel->network->path.connect_round_trips) {
        transport->state = TRANSPORT_CONNECTED;
    } else if (now >= channel->repeat_at) {
        channel->repeat_at = now + DIAL_REPEAT_US;
        post(channel, true, channel->steps_done + 1, NULL);
    }
    return false;
}

static void client_send(ClientTransport *transport, Datagram datagram) {
    post((Channel *)transport, true, 0, &datagram);
}

static void client_close(ClientTransport *transport) {
    Channel *channel = (Channel *)transport;
    channel->closed = true;
    free(channel->lent);
    empty_inbox(channel);
    release(channel);
}

ClientTransport *sim_network_dial(SimNetwork *network, Ip ip, void *client) {
    Channel *channel = malloc(sizeof *channel);
    if (channel == NULL) {
        return NULL;
    }
    *channel = (Channel){
        .transport = {.receive = client_receive, .send = client_send, .close = client_close},
        .network = network,
        .next = network->channels,
        .place = &network->channels,
        .references = 1,
        .client = client,
        .ip = ip,
        .link = NO_TRANSPORT_LINK};
    if (channel->next != NULL) {
        channel->next->place = &channel->next;
    }
    network->channels = channel;
    return &channel->transport;
}
