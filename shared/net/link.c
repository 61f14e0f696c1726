#include "shared/net/link.h"

#include "shared/net/handshake.h"
#include "shared/net/libraries.h"
#include "shared/net/query_nonce.h"

#include <string.h>

/* Each step of dialling is repeated this often, without backing off: a lost datagram then costs a
 * fraction of a slow link's round trip. */
#define REPEAT_US (100 * MILLISECOND)
/* A step that takes longer has lost its cookie or its slot, so dialling starts again. */
#define STEP_TIMEOUT_US (2 * SECOND)

enum { DATAGRAMS_PER_FRAME = 512 };

typedef enum Step { STEP_QUERY, STEP_CONNECT, STEP_HELLO } Step;

struct Link {
    Host *host;
    LinkState state;
    PacketCipher cipher;
    int allowance; /* of datagrams, until link_receive next returns 0 */
    Micros now;

    Step step;
    Micros step_began_at, repeat_at;
    NetAddress address;
    QueryNonce nonces;
    ClientKeys client_keys;
    bool expects;
    Fingerprint expected;
    ServerInfo server;
    Identity identity;
};

static void begin_step(Link *link, Step step) {
    link->step = step;
    link->step_began_at = link->repeat_at = link->now;
}

static bool is_dialling(const Link *link) {
    return link->state == LINK_ASKING || link->state == LINK_CONNECTING;
}

static bool take_reply(void *owner, NetAddress from, const uint8_t *bytes, size_t size) {
    Link *link = owner;
    QueryReply reply;
    Micros round_trip_us;
    if (!is_dialling(link) || link->step != STEP_QUERY ||
        !query_nonce_match(link->nonces, bytes, size, link->now, &reply, &round_trip_us)) {
        return false;
    }
    /* A server with several addresses may answer from another one, and will go on doing so. */
    link->address = from;
    link->server = reply.server;
    if (reply.server.protocol != PROTOCOL_VERSION) {
        link->state = LINK_WRONG_VERSION;
        return true;
    }
    link->state = LINK_CONNECTING;
    begin_step(link, STEP_CONNECT);
    link->repeat_at += REPEAT_US;
    host_connect(link->host, from, reply.cookie);
    return true;
}

static void take_welcome(Link *link, const Packet *packet) {
    Welcome welcome;
    if (link->state != LINK_CONNECTING || packet->size != sizeof welcome) {
        return;
    }
    memcpy(&welcome, packet->bytes, sizeof welcome);
    if (handshake_finish(&link->client_keys, &welcome, &link->cipher)) {
        link->identity = welcome.identity;
        link->server.fingerprint = identity_fingerprint(&welcome.identity);
        const bool wrong =
            link->expects && !fingerprint_equal(&link->server.fingerprint, &link->expected);
        link->state = wrong ? LINK_WRONG_IDENTITY : LINK_OPEN;
    }
}

static void go_on_dialling(Link *link) {
    if (link->step == STEP_CONNECT && host_is_connected(link->host, 0)) {
        begin_step(link, STEP_HELLO);
    } else if (link->step != STEP_QUERY && link->now - link->step_began_at > STEP_TIMEOUT_US) {
        begin_step(link, STEP_QUERY);
    }
    if (link->now < link->repeat_at) {
        return;
    }
    link->repeat_at = link->now + REPEAT_US;
    switch (link->step) {
    case STEP_QUERY:
        query_nonce_send(link->nonces, link->host, link->address, link->now);
        break;
    case STEP_CONNECT:
        host_repeat(link->host, 0);
        break;
    case STEP_HELLO:
        host_send(link->host, 0, CHANNEL_HANDSHAKE, &link->client_keys.hello, sizeof(Hello));
        break;
    }
}

Link *link_dial(NetAddress address, const Fingerprint *expected, Micros now) {
    Link *link = malloc(sizeof *link);
    Host *host = host_create(1, (HostHooks){.owner = link, .connectionless = take_reply});
    if (link == NULL || host == NULL) {
        host_destroy(host);
        free(link);
        return NULL;
    }
    *link = (Link){.host = host,
                   .allowance = DATAGRAMS_PER_FRAME,
                   .now = now,
                   .address = address,
                   .nonces = query_nonce_make(),
                   .expects = expected != NULL};
    if (link->expects) {
        link->expected = *expected;
    }
    handshake_make_client_keys(&link->client_keys);
    begin_step(link, STEP_QUERY);
    go_on_dialling(link);
    return link;
}

void link_close(Link *link) {
    if (link != NULL) {
        host_destroy(link->host);
        sodium_memzero(link, sizeof *link);
        free(link);
    }
}

size_t link_receive(Link *link, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now) {
    link->now = now;
    Packet packet;
    while (host_receive(link->host, &packet, &link->allowance)) {
        if (packet.channel == CHANNEL_HANDSHAKE) {
            take_welcome(link, &packet);
        } else if (link->state == LINK_OPEN) {
            const size_t size = packet_decrypt(&link->cipher, packet.bytes, packet.size, bytes);
            if (size > 0) {
                return size;
            }
        }
    }
    link->allowance = DATAGRAMS_PER_FRAME;
    if (is_dialling(link)) {
        go_on_dialling(link);
    }
    return 0;
}

void link_send(Link *link, const uint8_t *bytes, size_t size) {
    if (link->state == LINK_OPEN && size <= MESSAGE_MAX_BYTES) {
        uint8_t sealed[SEALED_MAX_BYTES];
        host_send(link->host, 0, CHANNEL_SEALED, sealed,
                  packet_encrypt(&link->cipher, bytes, size, sealed));
    }
}

LinkState link_state(const Link *link) {
    return link->state;
}

const ServerInfo *link_server(const Link *link) {
    return link->state == LINK_ASKING ? NULL : &link->server;
}

NetAddress link_address(const Link *link) {
    return link->address;
}

const Identity *link_identity(const Link *link) {
    return &link->identity;
}

Proof link_proof(const Link *link, const PasswordKey *key) {
    return handshake_proof(link->cipher.send_key, key);
}
