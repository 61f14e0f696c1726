/* One ENet host, behind the guards that both ends of a link need.
 *
 * - ENet sees only the datagrams that frame.h knows, each from the address of its slot.
 * - ENet is shown one slot at a time, so its scans cost the same for 4,000 links as for one, and a
 *   send that fails holds up no other.
 * - ENet's timers, which run on the wall clock, are off. The owner says when to repeat. */
#pragma once

#include "shared/base/micros.h"
#include "shared/net/address.h"
#include "shared/net/frame.h"
#include "shared/net/traffic.h"

#include <stdbool.h>

enum { HOST_MAX_SLOTS = 4095, HOST_NO_SLOT = -1 };

/* Called from within host_receive. They may use the host, but not receive. */
typedef struct HostHooks {
    void *owner;
    /* A datagram that is not a frame. Returns false if it meant nothing to the owner either. */
    bool (*connectionless)(void *owner, NetAddress from, const uint8_t *bytes, size_t size);
    /* Picks a free slot for a connect, or HOST_NO_SLOT. NULL for a host that only dials. */
    int (*connect)(void *owner, NetAddress from, const Frame *frame);
} HostHooks;

/* Its bytes last until the next host_receive. */
typedef struct Packet {
    int slot, channel;
    const uint8_t *bytes;
    size_t size;
} Packet;

typedef enum BindResult { BIND_DONE, BIND_IN_USE, BIND_FORBIDDEN, BIND_NO_SUCH_ADDRESS } BindResult;

typedef struct Host Host;

/* NULL if there is no memory or socket. Unless it is bound, it sends from a spare port. */
Host *host_create(int slots, HostHooks hooks);
void host_destroy(Host *host);
/* Fills in the port, if it was 0. */
BindResult host_bind(Host *host, NetAddress *address);
/* Asks for socket buffers of this size, and returns what the system granted for receiving. */
int host_grow_buffers(Host *host, int bytes);

/* Sleeps until a datagram or a signal comes, or for that long. True if a datagram is there. */
bool host_wait(Host *host, Micros duration_us);
/* Gives the next packet. It is false once the socket is empty or `*allowance`, which counts
 * datagrams down, is spent: a flood cannot keep the caller here. */
bool host_receive(Host *host, Packet *packet, int *allowance);

/* Starts connecting slot 0 afresh. */
void host_connect(Host *host, NetAddress address, uint32_t cookie);
/* Sends the slot's connect or verify again, if it is still unanswered. */
void host_repeat(Host *host, int slot);
bool host_is_connected(const Host *host, int slot);
/* Frees the slot and what it had queued, and sends nothing. */
void host_drop(Host *host, int slot);

void host_send(Host *host, int slot, int channel, const void *bytes, size_t size);
/* Sends a datagram that is not a frame. */
void host_send_connectionless(Host *host, NetAddress to, const uint8_t *bytes, size_t size);
/* Ends a host_wait on a bound host. Safe in a signal handler and on any thread. */
void host_wake(const Host *host);

/* The owner adds its own counts. */
Traffic *host_traffic(Host *host);
