#include "shared/net/link.h"

#include "shared/net/handshake.h"

#include <sodium.h>
#include <stdlib.h>

struct Link {
    ClientTransport *transport;
    LinkState state;
    PacketCipher cipher;

    Micros hello_at;
    Micros first_hello_us, round_trip_us;
    ClientKeys keys;
    bool expects;
    Fingerprint expected;
    ServerInfo server;
    Identity identity;
    Proof proof;
};

static bool is_dialling(const Link *link) {
    return link->state < LINK_OPEN;
}

static void take_server(Link *link, const ServerInfo *server) {
    link->server = *server;
    link->state = server->protocol == PROTOCOL_VERSION ? LINK_CONNECTING : LINK_WRONG_VERSION;
}

static void take_welcome(Link *link, Datagram datagram) {
    ServerInfo server;
    Welcome welcome;
    if (!is_dialling(link) || !handshake_read_server(datagram.bytes, datagram.size, &server)) {
        return;
    }
    /* Nothing proves another version's welcome, so it does not overrule the reply to a query. */
    if (server.protocol != PROTOCOL_VERSION && link->transport->server == NULL) {
        take_server(link, &server);
    }
    if (server.protocol != PROTOCOL_VERSION || datagram.size != sizeof welcome) {
        return;
    }
    memcpy(&welcome, datagram.bytes, sizeof welcome);
    if (handshake_finish(&link->keys, &welcome, &link->cipher, &link->proof)) {
        link->server = server;
        link->server.addresses = welcome.addresses;
        link->server.addresses.public_address[PUBLIC_ADDRESS_SIZE - 1] = '\0';
        link->server.addresses.public_url[PUBLIC_ADDRESS_SIZE - 1] = '\0';
        link->identity = welcome.identity;
        link->server.fingerprint = identity_fingerprint(&welcome.identity);
        const bool wrong =
            link->expects && !fingerprint_equal(&link->server.fingerprint, &link->expected);
        link->state = wrong ? LINK_WRONG_IDENTITY : LINK_OPEN;
    }
}

static void go_on_dialling(Link *link, Micros now) {
    ClientTransport *transport = link->transport;
    if (transport->server != NULL) {
        take_server(link, transport->server);
    } else if (transport->state == TRANSPORT_ANSWERED || transport->state == TRANSPORT_CONNECTED) {
        link->state = LINK_CONNECTING;
    }
    if (is_dialling(link) && transport->state == TRANSPORT_CONNECTED && now >= link->hello_at) {
        link->first_hello_us = link->hello_at == INT64_MIN ? now : link->first_hello_us;
        link->hello_at = now + DIAL_REPEAT_US;
        transport->send(transport, (Datagram){DATAGRAM_HANDSHAKE,
                                              (const uint8_t *)&link->keys.hello, sizeof(Hello)});
    }
}

static bool is_authentic(void *context, Datagram sealed) {
    const Link *link = context;
    return link->state == LINK_OPEN && packet_verify(&link->cipher, sealed.bytes, sealed.size);
}

Link *link_open(ClientTransport *transport, const Fingerprint *expected,
                const PasswordKey *password) {
    if (transport == NULL) {
        return NULL;
    }
    Link *link = malloc(sizeof *link);
    if (link == NULL) {
        transport->close(transport);
        return NULL;
    }
    *link = (Link){.transport = transport, .hello_at = INT64_MIN, .expects = expected != NULL};
    if (link->expects) {
        link->expected = *expected;
    }
    handshake_make_client_keys(&link->keys, password);
    transport->context = link;
    transport->is_authentic = is_authentic;
    return link;
}

void link_close(Link *link) {
    if (link != NULL) {
        link->transport->close(link->transport);
        sodium_memzero(link, sizeof *link);
        free(link);
    }
}

size_t link_receive(Link *link, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now) {
    for (Datagram datagram; link->transport->receive(link->transport, &datagram, now);) {
        if (datagram.kind == DATAGRAM_HANDSHAKE) {
            link->round_trip_us =
                is_dialling(link) ? now - link->first_hello_us : link->round_trip_us;
            take_welcome(link, datagram);
        } else if (link->state == LINK_OPEN) {
            const size_t size = packet_decrypt(&link->cipher, datagram.bytes, datagram.size, bytes);
            if (size > 0) {
                return size;
            }
        }
    }
    if (is_dialling(link)) {
        go_on_dialling(link, now);
    }
    if (link->transport->state == TRANSPORT_CLOSED && link->state <= LINK_OPEN) {
        link->state = LINK_CLOSED;
    }
    return 0;
}

void link_send(Link *link, const uint8_t *bytes, size_t size) {
    if (link->state == LINK_OPEN && link->transport->state == TRANSPORT_CONNECTED &&
        size <= MESSAGE_MAX_BYTES) {
        uint8_t sealed[SEALED_MAX_BYTES];
        const size_t sealed_size = packet_encrypt(&link->cipher, bytes, size, sealed);
        link->transport->send(link->transport, (Datagram){DATAGRAM_SEALED, sealed, sealed_size});
    }
}

LinkState link_state(const Link *link) {
    return link->state;
}

const ServerInfo *link_server(const Link *link) {
    return link->server.protocol != 0 || link->state == LINK_WRONG_VERSION ? &link->server : NULL;
}

NetAddress link_address(const Link *link) {
    return link->transport->address;
}

bool link_is_blocked_by_proxy(const Link *link) {
    return link->transport->blocked_by_proxy;
}

const Identity *link_identity(const Link *link) {
    return &link->identity;
}

Micros link_round_trip_us(const Link *link) {
    return link->round_trip_us;
}

Proof link_proof(const Link *link) {
    return link->proof;
}
