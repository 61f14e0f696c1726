/* The server's end of every link. It answers queries, lets in those who hold a cookie, exchanges
 * keys with them, and then carries sealed messages. The caller passes the time in. */
#pragma once

#include "shared/net/host.h"
#include "shared/net/query.h"
#include "shared/protocol/join.h"

enum {
    LISTENER_BUFFER_BYTES = 4 << 20,
    /* A link that sends more is cut off. The burst covers what piles up while a server stalls. */
    LINK_MESSAGES_PER_SECOND = 120,
    LINK_MESSAGE_BURST = 1000,
};

/* Called from within listener_pass. They may send, admit and drop. */
typedef struct ListenerHooks {
    void *context;
    /* Fills in the name, the counts, `hosted` and `draining`, for the reply to a query. */
    void (*describe)(void *context, ServerInfo *server);
    /* Comes just before a link's first message. `proof` is NULL without a password. */
    void (*opened)(void *context, int link, Ip ip, const Proof *proof);
    void (*received)(void *context, int link, const uint8_t *bytes, size_t size);
    /* The listener has dropped a link that had opened. */
    void (*lost)(void *context, int link);
} ListenerHooks;

typedef struct ListenerOptions {
    ListenerHooks hooks;
    int link_count;       /* at most HOST_MAX_SLOTS; links are numbered from 0 */
    int max_per_address;  /* sets the limits on pending connections; 0 lifts them */
    const char *password; /* NULL for none */
} ListenerOptions;

typedef struct Listener Listener;

/* NULL if there is no memory or socket. */
Listener *listener_create(const ListenerOptions *options);
void listener_destroy(Listener *listener);
/* The socket, to bind, wait on and wake, and its traffic. */
Host *listener_host(const Listener *listener);

/* Handles what has arrived, up to a few milliseconds' worth, and what is due. Returns when to call
 * again if nothing more arrives: `now` if work is left, or NEVER. */
Micros listener_pass(Listener *listener, Micros now);

void listener_send(Listener *listener, int link, const uint8_t *bytes, size_t size);
/* Stops treating the link as a pending connection's, which would soon be dropped. */
void listener_admit(Listener *listener, int link);
/* Frees the link at once, and calls no hook. */
void listener_drop(Listener *listener, int link);

Fingerprint listener_fingerprint(const Listener *listener);
/* How many slots are taken, by pending connections too. */
int listener_links(const Listener *listener);
