#include "shared/net/enet/udp_client.h"

#include "shared/net/enet/query_nonce.h"
#include "shared/protocol/join.h"

#include <stdlib.h>

/* A step that takes longer has lost its cookie or its slot, so dialling starts again. */
#define STEP_TIMEOUT_US (2 * SECOND)

enum { DATAGRAMS_PER_FRAME = 512 };

typedef enum Step { STEP_QUERY, STEP_HAS_COOKIE, STEP_CONNECT, STEP_CONNECTED } Step;

typedef struct UdpClient {
    ClientTransport transport;
    UdpHost host;
    ENetPeer *peer;   /* NULL until the first connect */
    ENetPacket *lent; /* to the latest caller of receive */
    int budget;       /* of datagrams, until receive next returns false */
    Micros now;

    Step step;
    Micros step_began_at, repeat_at;
    bool handshake_stuck;
    QueryNonce nonces;
    QueryReply reply;
} UdpClient;

static void begin_step(UdpClient *client, Step step) {
    client->step = step;
    client->step_began_at = client->repeat_at = client->now;
    client->handshake_stuck = false;
    client->transport.state = step == STEP_CONNECTED             ? TRANSPORT_CONNECTED
                              : client->transport.server != NULL ? TRANSPORT_ANSWERED
                                                                 : TRANSPORT_DIALLING;
}

static void take_reply(UdpClient *client, NetAddress from, const uint8_t *bytes, size_t size) {
    QueryReply reply;
    Micros round_trip_us;
    if (client->step == STEP_QUERY &&
        query_nonce_match(client->nonces, bytes, size, client->now, &reply, &round_trip_us)) {
        client->reply = reply;
        client->transport.server = &client->reply.server;
        /* A server with several addresses may answer from another one, and will go on doing so. */
        client->transport.address = from;
        begin_step(client, STEP_HAS_COOKIE);
    }
}

static bool filter(void *context, NetAddress from, const uint8_t *bytes, size_t size) {
    UdpClient *client = context;
    const ClientTransport *transport = &client->transport;
    UdpCommand command;
    if (!udp_command_read(bytes, size, &command)) {
        take_reply(client, from, bytes, size);
        return false;
    }
    if (client->step < STEP_CONNECT || !address_equal(from, transport->address)) {
        return false;
    }
    return command.kind == UDP_VERIFY ||
           (command.kind == UDP_PACKET && !command.misnumbered &&
            (command.packet.kind == DATAGRAM_HANDSHAKE ||
             transport->is_authentic(transport->context, command.packet)));
}

/* Only when ENet has no event waiting, since it may reset the peer. */
static void go_on_dialling(UdpClient *client) {
    const bool waiting = client->step == STEP_CONNECT || client->handshake_stuck;
    if (waiting && client->now - client->step_began_at > STEP_TIMEOUT_US) {
        begin_step(client, STEP_QUERY);
    }
    if (client->step == STEP_CONNECTED || client->now < client->repeat_at) {
        return;
    }
    if (client->step == STEP_QUERY) {
        query_nonce_send(client->nonces, &client->host, client->transport.address, client->now);
    } else if (client->step == STEP_CONNECT) {
        udp_peer_repeat(client->peer);
        udp_host_service(&client->host);
    } else if (client->reply.server.protocol == PROTOCOL_VERSION) {
        if (client->peer != NULL) {
            enet_peer_reset(client->peer);
        }
        client->peer =
            udp_host_connect(&client->host, client->transport.address, client->reply.cookie);
        begin_step(client, client->peer != NULL ? STEP_CONNECT : STEP_QUERY);
    }
    client->repeat_at = client->now + DIAL_REPEAT_US;
}

static bool next_packet(UdpClient *client, Datagram *datagram) {
    for (ENetEvent event; udp_host_next_event(&client->host, &event);) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            client->lent = event.packet;
            *datagram = (Datagram){(DatagramKind)event.channelID, event.packet->data,
                                   event.packet->dataLength};
            return true;
        }
        begin_step(client, event.type == ENET_EVENT_TYPE_CONNECT ? STEP_CONNECTED : STEP_QUERY);
    }
    return false;
}

static bool receive(ClientTransport *transport, Datagram *datagram, Micros now) {
    UdpClient *client = (UdpClient *)transport;
    client->now = now;
    enet_packet_destroy(client->lent);
    client->lent = NULL;
    while (!next_packet(client, datagram)) {
        const int charge = client->budget > 0 ? udp_host_read(&client->host) : 0;
        if (charge == 0) {
            client->budget = DATAGRAMS_PER_FRAME;
            go_on_dialling(client);
            return false;
        }
        client->budget -= charge;
    }
    return true;
}

static void send_datagram(ClientTransport *transport, Datagram datagram) {
    UdpClient *client = (UdpClient *)transport;
    client->handshake_stuck = datagram.kind == DATAGRAM_HANDSHAKE &&
                              client->now - client->step_began_at > STEP_TIMEOUT_US;
    udp_host_queue(&client->host, client->peer, datagram);
    udp_host_flush(&client->host);
}

static void close_client(ClientTransport *transport) {
    UdpClient *client = (UdpClient *)transport;
    enet_packet_destroy(client->lent);
    udp_host_close(&client->host);
    free(client);
}

ClientTransport *udp_dial(NetAddress address, Micros now) {
    UdpClient *client = malloc(sizeof *client);
    if (client == NULL) {
        return NULL;
    }
    *client = (UdpClient){.transport = {.address = address,
                                        .receive = receive,
                                        .send = send_datagram,
                                        .close = close_client},
                          .budget = DATAGRAMS_PER_FRAME,
                          .now = now,
                          .repeat_at = now,
                          .nonces = query_nonce_make()};
    if (!udp_host_open(&client->host, 1, filter, client)) {
        free(client);
        return NULL;
    }
    go_on_dialling(client);
    return &client->transport;
}

static ClientTransport *dial(void *context, const Invite *server, NetAddress address, Micros now) {
    (void)context;
    (void)server;
    return udp_dial(address, now);
}

TransportDialler udp_dialler(void) {
    return (TransportDialler){.dial = dial};
}
