#include "shared/net/listener.h"

#include "shared/base/minmax.h"
#include "shared/base/rate_limit.h"
#include "shared/net/bytes.h"
#include "shared/net/connect_gate.h"
#include "shared/net/handshake.h"
#include "shared/protocol/timing.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    /* A key exchange costs as much as forty messages, so a crowd that arrives at once is taken a
     * few at a time, between the messages of the matches. */
    EXCHANGES_PER_PASS = 4,
    /* More waiting clients make each pass longer with their repeats, so more are served in it. */
    PENDING_PER_EXTRA_EXCHANGE = 64,
    /* More than one, so that a hello which was altered on its way does not spoil the link. */
    EXCHANGES_PER_LINK = 3,
};

typedef enum SlotState {
    SLOT_FREE,
    SLOT_AWAITING_HELLO,
    SLOT_EXCHANGE_DUE,
    SLOT_WELCOMED,
    SLOT_OPEN, /* a sealed message has shown that the client has the keys */
} SlotState;

/* What each message needs. The handshake's state is kept apart, so that these stay in the cache. */
typedef struct Slot {
    SlotState state;
    ServerTransport *transport;
    void *peer;
    Micros rate_limit;
    PacketCipher cipher;
} Slot;

typedef struct Exchange {
    Ip ip;
    int count;
    Hello hello;
    Welcome welcome;
    bool needs_proof;
    Proof proof;
} Exchange;

struct Listener {
    ListenerHooks hooks;
    int link_count, transport_count;
    ServerTransport *transports[LISTENER_MAX_TRANSPORTS];
    Traffic traffic;
    IdentityKeypair keypair;
    Fingerprint fingerprint;
    bool has_password;
    PasswordKey password;
    Slot *slots;
    Exchange *exchanges;
    ConnectGate gate;
};

static void free_slot(Listener *listener, int link) {
    connect_gate_free(&listener->gate, link);
    sodium_memzero(&listener->slots[link], sizeof(Slot));
    sodium_memzero(&listener->exchanges[link], sizeof(Exchange));
}

void listener_drop(Listener *listener, int link) {
    const Slot *slot = &listener->slots[link];
    slot->transport->drop(slot->transport, slot->peer);
    free_slot(listener, link);
}

static void on_closed(void *context, int link, Micros now) {
    Listener *listener = context;
    const bool was_open = listener->slots[link].state == SLOT_OPEN;
    free_slot(listener, link);
    if (was_open) {
        listener->hooks.lost(listener->hooks.context, link, now);
    }
}

static void cut_off(Listener *listener, int link, Rejection rejection, Micros now) {
    const Slot *slot = &listener->slots[link];
    listener->traffic.rejections[rejection]++;
    slot->transport->drop(slot->transport, slot->peer);
    on_closed(listener, link, now);
}

static void describe(void *context, ServerInfo *server) {
    const Listener *listener = context;
    *server = (ServerInfo){.protocol = PROTOCOL_VERSION,
                           .version = PONG_VERSION,
                           .needs_password = listener->has_password,
                           .fingerprint = listener->fingerprint};
    listener->hooks.describe(listener->hooks.context, server);
}

static int on_accept(void *context, ServerTransport *transport, void *peer, Ip ip, Micros now) {
    Listener *listener = context;
    const ConnectResult result = connect_gate_check(&listener->gate, ip, now);
    if (result.kind == CONNECT_REJECTED) {
        listener->traffic.rejections[result.rejection]++;
        return NO_TRANSPORT_LINK;
    }
    if (result.kind == CONNECT_DISPLACING) {
        cut_off(listener, result.link, REJECTION_ABANDONED, now);
    }
    const int link = connect_gate_enter(&listener->gate, ip, now);
    listener->slots[link] =
        (Slot){.state = SLOT_AWAITING_HELLO, .transport = transport, .peer = peer};
    listener->exchanges[link].ip = ip;
    return link;
}

static void send_welcome(Listener *listener, int link) {
    const Slot *slot = &listener->slots[link];
    const Welcome *welcome = &listener->exchanges[link].welcome;
    if (slot->state == SLOT_WELCOMED) {
        slot->transport->send(
            slot->transport, slot->peer,
            (Datagram){DATAGRAM_HANDSHAKE, (const uint8_t *)welcome, sizeof *welcome});
    }
}

static bool within_rate_limit(Listener *listener, int link, Micros now) {
    if (rate_limit_allows(&listener->slots[link].rate_limit, SECOND / LINK_MESSAGES_PER_SECOND,
                          LINK_MESSAGE_BURST, now)) {
        return true;
    }
    cut_off(listener, link, REJECTION_FLOOD, now);
    return false;
}

/* A longer hello, from a later version, is answered too: the welcome names this version. */
static void take_hello(Listener *listener, int link, Datagram hello, Micros now) {
    Slot *slot = &listener->slots[link];
    Exchange *exchange = &listener->exchanges[link];
    if (slot->state == SLOT_OPEN || hello.size < sizeof(Hello) ||
        !within_rate_limit(listener, link, now)) {
        return;
    }
    if (memcmp(&exchange->hello, hello.bytes, sizeof(Hello)) == 0) {
        send_welcome(listener, link);
    } else if (exchange->count < EXCHANGES_PER_LINK) {
        memcpy(&exchange->hello, hello.bytes, sizeof(Hello));
        slot->state = SLOT_EXCHANGE_DUE;
    }
}

static bool is_authentic(void *context, int link, Datagram sealed) {
    const Slot *slot = &((Listener *)context)->slots[link];
    return slot->state >= SLOT_WELCOMED && packet_verify(&slot->cipher, sealed.bytes, sealed.size);
}

static void take_sealed(Listener *listener, int link, Datagram sealed, Micros now) {
    const ListenerHooks *hooks = &listener->hooks;
    Slot *slot = &listener->slots[link];
    uint8_t message[MESSAGE_MAX_BYTES];
    const size_t size = slot->state >= SLOT_WELCOMED
                            ? packet_decrypt(&slot->cipher, sealed.bytes, sealed.size, message)
                            : 0;
    if (size == 0) {
        /* Anyone could have sent it, so it does not count against the link. */
        listener->traffic.rejections[REJECTION_UNSEALED]++;
        return;
    }
    if (!within_rate_limit(listener, link, now)) {
        return;
    }
    if (slot->state == SLOT_WELCOMED) {
        const Exchange *exchange = &listener->exchanges[link];
        slot->state = SLOT_OPEN;
        hooks->opened(hooks->context, link, exchange->ip,
                      exchange->needs_proof ? &exchange->proof : NULL, now);
    }
    if (slot->state == SLOT_OPEN) {
        hooks->received(hooks->context, link, message, size, now);
    }
}

static void on_received(void *context, int link, Datagram datagram, Micros now) {
    if (datagram.kind == DATAGRAM_SEALED) {
        take_sealed(context, link, datagram, now);
    } else {
        take_hello(context, link, datagram, now);
    }
}

/* Returns whether any are left. The newest go first: when everyone dials at once, as after a
 * restart, the oldest are the likeliest to have given up and dialled again. */
static bool exchange_keys(Listener *listener, int limit) {
    int done = 0;
    for (int i = listener->gate.pending_count - 1; i >= 0; i--) {
        const int link = listener->gate.pending[i].link;
        Slot *slot = &listener->slots[link];
        Exchange *exchange = &listener->exchanges[link];
        if (slot->state != SLOT_EXCHANGE_DUE) {
            continue;
        }
        if (done++ == limit) {
            return true;
        }
        HandshakeServer server = {.keypair = &listener->keypair,
                                  .password = listener->has_password ? &listener->password : NULL};
        describe(listener, &server.info);
        exchange->needs_proof = listener->has_password;
        exchange->count++;
        slot->state = handshake_welcome(&server, &exchange->hello, &exchange->welcome,
                                        &slot->cipher, &exchange->proof)
                          ? SLOT_WELCOMED
                          : SLOT_AWAITING_HELLO;
        send_welcome(listener, link);
    }
    return false;
}

/* Returns when the next pending connection's time is up. */
static Micros drop_late_pending(Listener *listener, Micros now) {
    const ConnectGate *gate = &listener->gate;
    while (gate->pending_count > 0) {
        const Micros deadline = gate->pending[0].since + JOIN_TIMEOUT_US;
        if (deadline > now) {
            return deadline;
        }
        cut_off(listener, gate->pending[0].link, REJECTION_ABANDONED, now);
    }
    return NEVER;
}

Micros listener_receive(Listener *listener, Micros now) {
    Micros due = NEVER;
    for (int i = 0; i < listener->transport_count; i++) {
        due = min64(due, listener->transports[i]->receive(listener->transports[i], now));
    }
    /* Datagrams that are still unread may be from matches, so they go before all but one. */
    const int exchanges =
        due <= now ? 1
                   : EXCHANGES_PER_PASS + listener->gate.pending_count / PENDING_PER_EXTRA_EXCHANGE;
    due = min64(due, drop_late_pending(listener, now));
    return exchange_keys(listener, exchanges) ? now : due;
}

void listener_send(Listener *listener, int link, const uint8_t *bytes, size_t size) {
    Slot *slot = &listener->slots[link];
    if (slot->state == SLOT_OPEN && size <= MESSAGE_MAX_BYTES) {
        uint8_t sealed[SEALED_MAX_BYTES];
        const size_t sealed_size = packet_encrypt(&slot->cipher, bytes, size, sealed);
        slot->transport->send(slot->transport, slot->peer,
                              (Datagram){DATAGRAM_SEALED, sealed, sealed_size});
    }
}

void listener_flush(Listener *listener) {
    for (int i = 0; i < listener->transport_count; i++) {
        listener->transports[i]->flush(listener->transports[i]);
    }
}

void listener_admit(Listener *listener, int link) {
    connect_gate_admit(&listener->gate, link);
}

void listener_set_password(Listener *listener, const char *password) {
    listener->has_password = password != NULL && password[0] != '\0';
    listener->password = listener->has_password ? password_key(password) : (PasswordKey){0};
}

void listener_sign(const Listener *listener, const void *text, size_t size, uint8_t tag[16]) {
    crypto_generichash(tag, crypto_verify_16_BYTES, text, size, listener->keypair.secret,
                       sizeof listener->keypair.secret);
}

/* The tag is keyed with the identity's secret, so a stolen ticket cannot be used to guess at the
 * password. */
static Ticket ticket_with_id(const Listener *listener, uint64_t id) {
    uint8_t text[sizeof id + sizeof listener->password];
    bytes_put(text, sizeof id, id);
    memcpy(text + sizeof id, &listener->password, sizeof listener->password);
    Ticket ticket = {.id = id};
    listener_sign(listener, text, sizeof text, ticket.tag);
    sodium_memzero(text, sizeof text);
    return ticket;
}

Ticket listener_issue_ticket(const Listener *listener) {
    uint64_t id;
    secure_random(&id, sizeof id);
    return listener->has_password ? ticket_with_id(listener, id >> 1 | 1) : (Ticket){0};
}

bool listener_ticket_is_valid(const Listener *listener, const Ticket *ticket) {
    return listener->has_password && ticket_is_set(ticket) &&
           crypto_verify_16(ticket_with_id(listener, ticket->id).tag, ticket->tag) == 0;
}

Listener *listener_create(const ListenerOptions *options) {
    Listener *listener = calloc(1, sizeof *listener);
    if (listener == NULL) {
        return NULL;
    }
    listener->hooks = options->hooks;
    listener_set_password(listener, options->password);
    handshake_make_identity(&listener->keypair, options->identity);
    listener->fingerprint = identity_fingerprint(&listener->keypair.identity);
    listener->slots = calloc((size_t)options->link_count, sizeof(Slot));
    listener->exchanges = calloc((size_t)options->link_count, sizeof(Exchange));
    if (listener->slots == NULL || listener->exchanges == NULL ||
        !connect_gate_open(&listener->gate, options->link_count, options->max_per_address)) {
        listener_destroy(listener);
        return NULL;
    }
    listener->link_count = options->link_count;
    return listener;
}

void listener_destroy(Listener *listener) {
    if (listener == NULL) {
        return;
    }
    for (int i = 0; i < listener->transport_count; i++) {
        listener->transports[i]->destroy(listener->transports[i]);
    }
    sodium_memzero(listener->slots, (size_t)listener->link_count * sizeof(Slot));
    free(listener->slots);
    free(listener->exchanges);
    connect_gate_close(&listener->gate);
    sodium_memzero(&listener->keypair, sizeof listener->keypair);
    sodium_memzero(&listener->password, sizeof listener->password);
    free(listener);
}

void listener_add_transport(Listener *listener, ServerTransport *transport) {
    transport->owner = (TransportOwner){.context = listener,
                                        .traffic = &listener->traffic,
                                        .accept = on_accept,
                                        .received = on_received,
                                        .closed = on_closed,
                                        .is_authentic = is_authentic,
                                        .describe = describe};
    listener->transports[listener->transport_count++] = transport;
}

Fingerprint listener_fingerprint(const Listener *listener) {
    return listener->fingerprint;
}

int listener_links(const Listener *listener) {
    return listener->link_count - listener->gate.free_count;
}

const Traffic *listener_traffic(const Listener *listener) {
    return &listener->traffic;
}
