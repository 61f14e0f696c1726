/* The server's end of every secure link, over any transports. It limits who connects, exchanges
 * keys with them, and then carries sealed messages. The caller passes the time in. */
#pragma once

#include "shared/net/secrets.h"
#include "shared/net/transport.h"
#include "shared/protocol/join.h"
#include "shared/protocol/ticket.h"

enum {
    LISTENER_MAX_TRANSPORTS = 24,
    /* A link that sends more is cut off. The burst covers what piles up while a server stalls. */
    LINK_MESSAGES_PER_SECOND = 120,
    LINK_MESSAGE_BURST = 1000,
};

/* Called as datagrams arrive. They may send, admit and drop. */
typedef struct ListenerHooks {
    void *context;
    /* Fills in all but the versions, `needs_password` and the fingerprint. */
    void (*describe)(void *context, ServerInfo *server);
    /* Comes just before a link's first message. `proof` is NULL without a password. */
    void (*opened)(void *context, int link, Ip ip, const Proof *proof, Micros now);
    void (*received)(void *context, int link, const uint8_t *bytes, size_t size, Micros now);
    /* A link that had opened is gone, and not by listener_drop. */
    void (*lost)(void *context, int link, Micros now);
} ListenerHooks;

typedef struct ListenerOptions {
    ListenerHooks hooks;
    int link_count;               /* links are numbered from 0 */
    int max_per_address;          /* sets the limits on pending connections; 0 lifts them */
    const char *password;         /* NULL or empty for none */
    const IdentitySeed *identity; /* NULL for a new one */
} ListenerOptions;

typedef struct Listener Listener;

/* NULL when memory runs out. */
Listener *listener_create(const ListenerOptions *options);
/* Destroys its transports too. */
void listener_destroy(Listener *listener);
/* Takes the transport over. At most LISTENER_MAX_TRANSPORTS. */
void listener_add_transport(Listener *listener, ServerTransport *transport);

/* For those who connect from now on. */
void listener_set_password(Listener *listener, const char *password);

/* The server stores nothing for a ticket. It is valid for as long as the identity and the password
 * stay the same. Without a password, none is issued and none is valid. */
Ticket listener_issue_ticket(const Listener *listener);
bool listener_ticket_is_valid(const Listener *listener, const Ticket *ticket);

/* A message authentication code for `text`, which only a server with this identity can make. */
void listener_sign(const Listener *listener, const void *text, size_t size, uint8_t tag[16]);

/* Handles what has arrived, up to a few milliseconds' worth, and what is due. Returns when to call
 * again if nothing more arrives: `now` if work is left, or NEVER. */
Micros listener_receive(Listener *listener, Micros now);
/* The message may wait for listener_flush, which must follow before the caller sleeps. */
void listener_send(Listener *listener, int link, const uint8_t *bytes, size_t size);
void listener_flush(Listener *listener);

/* The link's join was accepted. Until then it is pending, and would soon be dropped. */
void listener_admit(Listener *listener, int link);
/* Frees the link at once, and calls no hook. */
void listener_drop(Listener *listener, int link);

Fingerprint listener_fingerprint(const Listener *listener);
/* How many are taken, pending ones included. */
int listener_links(const Listener *listener);
/* Of all its transports together. */
const Traffic *listener_traffic(const Listener *listener);
