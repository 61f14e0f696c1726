#include "shared/net/listener.h"

#include "shared/base/rate_limit.h"
#include "shared/net/connect_gate.h"
#include "shared/net/handshake.h"
#include "shared/net/libraries.h"

#include <string.h>

enum {
    DATAGRAMS_PER_PASS = 1024,
    /* An exchange of keys costs as much as forty messages, so a crowd that arrives at once is
     * taken a few at a time, between the messages of the matches. */
    EXCHANGES_PER_PASS = 4,
    /* More than one, so that a hello which was altered on its way does not spoil the link. */
    EXCHANGES_PER_LINK = 3,
};

typedef struct Slot {
    bool open; /* a sealed message has shown that the client has the keys */
    Micros rate_limit;
    PacketCipher cipher;

    Ip ip;
    int exchanges;
    bool exchange_due, welcomed;
    Hello hello;
    Welcome welcome;
} Slot;

struct Listener {
    Host *host;
    ListenerHooks hooks;
    Micros now;
    int link_count;
    IdentityKeypair keypair;
    Fingerprint fingerprint;
    bool has_password;
    PasswordKey password;
    ConnectGate gate;
    Slot slots[];
};

static void count(Listener *listener, Rejection rejection) {
    host_traffic(listener->host)->rejections[rejection]++;
}

void listener_drop(Listener *listener, int link) {
    host_drop(listener->host, link);
    connect_gate_free(&listener->gate, link);
    sodium_memzero(&listener->slots[link], sizeof(Slot));
}

static void cut_off(Listener *listener, int link, Rejection rejection) {
    const bool was_open = listener->slots[link].open;
    count(listener, rejection);
    listener_drop(listener, link);
    if (was_open) {
        listener->hooks.lost(listener->hooks.context, link);
    }
}

static bool answer_query(void *owner, NetAddress from, const uint8_t *bytes, size_t size) {
    Listener *listener = owner;
    uint64_t nonce;
    if (!query_read(bytes, size, &nonce)) {
        return false;
    }
    QueryReply reply = {.nonce = nonce,
                        .cookie = connect_gate_cookie(&listener->gate, from, listener->now),
                        .server = {.protocol = PROTOCOL_VERSION,
                                   .version = PONG_VERSION,
                                   .needs_password = listener->has_password,
                                   .fingerprint = listener->fingerprint}};
    listener->hooks.describe(listener->hooks.context, &reply.server);
    uint8_t written[QUERY_REPLY_MAX_BYTES];
    host_send_connectionless(listener->host, from, written, query_reply_write(&reply, written));
    host_traffic(listener->host)->queries++;
    return true;
}

static int answer_connect(void *owner, NetAddress from, const Frame *connect) {
    Listener *listener = owner;
    const ConnectResult result = connect_gate_check(&listener->gate, from, connect, listener->now);
    switch (result.kind) {
    case CONNECT_REJECTED:
        count(listener, result.rejection);
        return HOST_NO_SLOT;
    case CONNECT_REPEATED:
        host_repeat(listener->host, result.slot);
        return HOST_NO_SLOT;
    case CONNECT_DISPLACING:
        cut_off(listener, result.slot, REJECTION_ABANDONED);
        break;
    case CONNECT_ACCEPTED:
        break;
    }
    const int link = connect_gate_enter(&listener->gate, from, connect, listener->now);
    listener->slots[link].ip = from.ip;
    return link;
}

static void send_welcome(Listener *listener, int link) {
    const Slot *slot = &listener->slots[link];
    if (slot->welcomed) {
        host_send(listener->host, link, CHANNEL_HANDSHAKE, &slot->welcome, sizeof slot->welcome);
    }
}

static bool within_rate_limit(Listener *listener, int link) {
    if (rate_limit_allows(&listener->slots[link].rate_limit, SECOND / LINK_MESSAGES_PER_SECOND,
                          LINK_MESSAGE_BURST, listener->now)) {
        return true;
    }
    cut_off(listener, link, REJECTION_FLOOD);
    return false;
}

static void take_hello(Listener *listener, const Packet *packet) {
    Slot *slot = &listener->slots[packet->slot];
    if (slot->open || packet->size != sizeof(Hello) || !within_rate_limit(listener, packet->slot)) {
        return;
    }
    if (memcmp(&slot->hello, packet->bytes, sizeof(Hello)) == 0) {
        send_welcome(listener, packet->slot);
    } else if (slot->exchanges < EXCHANGES_PER_LINK) {
        memcpy(&slot->hello, packet->bytes, sizeof(Hello));
        slot->exchange_due = true;
        slot->welcomed = false;
    }
}

static void take_sealed(Listener *listener, const Packet *packet) {
    const ListenerHooks *hooks = &listener->hooks;
    Slot *slot = &listener->slots[packet->slot];
    uint8_t message[MESSAGE_MAX_BYTES];
    const bool has_keys = slot->cipher.channel == CHANNEL_SEALED;
    const size_t size =
        has_keys ? packet_decrypt(&slot->cipher, packet->bytes, packet->size, message) : 0;
    if (size == 0) {
        /* Anyone could have sent it, so it is not held against the link. */
        count(listener, REJECTION_UNSEALED);
        return;
    }
    if (!within_rate_limit(listener, packet->slot)) {
        return;
    }
    if (!slot->open) {
        const Proof proof = handshake_proof(slot->cipher.receive_key, &listener->password);
        slot->open = true;
        slot->exchange_due = false;
        hooks->opened(hooks->context, packet->slot, slot->ip,
                      listener->has_password ? &proof : NULL);
    }
    if (slot->open) {
        hooks->received(hooks->context, packet->slot, message, size);
    }
}

/* Returns whether any are left. */
static bool exchange_keys(Listener *listener) {
    int done = 0;
    for (int i = 0; i < listener->gate.pending_count; i++) {
        const int link = listener->gate.pending[i].slot;
        Slot *slot = &listener->slots[link];
        if (slot->exchange_due) {
            if (done++ == EXCHANGES_PER_PASS) {
                return true;
            }
            slot->exchange_due = false;
            slot->exchanges++;
            slot->welcomed =
                handshake_welcome(&listener->keypair, &slot->hello, &slot->welcome, &slot->cipher);
            send_welcome(listener, link);
        }
    }
    return false;
}

/* Returns when the next pending connection's time is up. */
static Micros drop_late_pending(Listener *listener) {
    const ConnectGate *gate = &listener->gate;
    while (gate->pending_count > 0) {
        const Micros deadline = gate->pending[0].since + PENDING_LIFE_US;
        if (deadline > listener->now) {
            return deadline;
        }
        cut_off(listener, gate->pending[0].slot, REJECTION_ABANDONED);
    }
    return NEVER;
}

Micros listener_pass(Listener *listener, Micros now) {
    listener->now = now;
    int allowance = DATAGRAMS_PER_PASS;
    Packet packet;
    while (host_receive(listener->host, &packet, &allowance)) {
        if (packet.channel == CHANNEL_SEALED) {
            take_sealed(listener, &packet);
        } else {
            take_hello(listener, &packet);
        }
    }
    const Micros due = drop_late_pending(listener);
    return exchange_keys(listener) || allowance <= 0 ? now : due;
}

Listener *listener_create(const ListenerOptions *options) {
    Listener *listener = calloc(1, sizeof *listener + (size_t)options->link_count * sizeof(Slot));
    if (listener == NULL) {
        return NULL;
    }
    listener->hooks = options->hooks;
    listener->link_count = options->link_count;
    listener->has_password = options->password != NULL;
    handshake_make_identity(&listener->keypair);
    listener->fingerprint = identity_fingerprint(&listener->keypair.identity);
    connect_gate_open(&listener->gate, options->link_count, options->max_per_address);
    listener->host =
        host_create(options->link_count, (HostHooks){listener, answer_query, answer_connect});
    if (listener->host == NULL ||
        (listener->has_password &&
         !password_stretch(options->password, &listener->keypair.identity, &listener->password))) {
        listener_destroy(listener);
        return NULL;
    }
    return listener;
}

void listener_destroy(Listener *listener) {
    if (listener != NULL) {
        host_destroy(listener->host);
        sodium_memzero(listener, sizeof *listener + (size_t)listener->link_count * sizeof(Slot));
        free(listener);
    }
}

Host *listener_host(const Listener *listener) {
    return listener->host;
}

void listener_send(Listener *listener, int link, const uint8_t *bytes, size_t size) {
    Slot *slot = &listener->slots[link];
    if (slot->open && size <= MESSAGE_MAX_BYTES) {
        uint8_t sealed[SEALED_MAX_BYTES];
        host_send(listener->host, link, CHANNEL_SEALED, sealed,
                  packet_encrypt(&slot->cipher, bytes, size, sealed));
    }
}

void listener_admit(Listener *listener, int link) {
    connect_gate_admit(&listener->gate, link);
}

Fingerprint listener_fingerprint(const Listener *listener) {
    return listener->fingerprint;
}

int listener_links(const Listener *listener) {
    return listener->link_count - listener->gate.free_count;
}
