/* One ENet host, behind the guards that both ends of a link need. For this folder's files only.
 *
 * - Every datagram passes the owner's filter before ENet sees it.
 * - ENet's clock stands still. Its timers follow the wall clock, and would ping, throttle, repeat
 *   and time out; the link has timers of its own, on the caller's clock.
 * - Each packet leaves in a datagram of its own, and a send that fails holds up no other. */
#pragma once

#include "shared/net/enet/command.h"

#include <enet/enet.h>

/* True lets ENet have the datagram. It may send connectionless datagrams, but no packets. */
typedef bool UdpFilter(void *owner, NetAddress from, const uint8_t *bytes, size_t size);

/* Must stay at one address. */
typedef struct UdpHost {
    ENetHost *enet;
    size_t peer_capacity;
    UdpFilter *filter;
    void *owner;
    Traffic *traffic; /* never NULL; the owner may point it at its own counts */
    Traffic own_traffic;
    ENetEvent first_event; /* of the latest read, until it is taken */
    bool drained;          /* the latest read ended because the socket was empty */
    int queued;            /* packets that ENet has yet to send */
    uint64_t flushes;      /* so far */
} UdpHost;

/* False if there is no memory or socket. Until it is bound, it sends from a spare port. */
bool udp_host_open(UdpHost *host, size_t peers, UdpFilter *filter, void *owner);
/* Harmless on a zeroed host. */
void udp_host_close(UdpHost *host);

/* Sleeps until a datagram or a signal comes, or for that long. True if a datagram is there. */
bool udp_host_wait(const UdpHost *host, Micros duration_us);
/* Passes up to 256 datagrams through the filter to ENet. Take all events before the next read.
 * Returns how many to count against the caller's budget, or 0 if the socket was empty. */
int udp_host_read(UdpHost *host);
/* The caller destroys the packet of a receive event. */
bool udp_host_next_event(UdpHost *host, ENetEvent *event);

/* Keeps ENet to its first `used` peers, and as many more as one read could connect. Not from within
 * the filter. */
void udp_host_fit_peers(UdpHost *host, size_t used);

/* Sends a connect. NULL if no peer is free. */
ENetPeer *udp_host_connect(UdpHost *host, NetAddress address, uint32_t cookie);
/* Has the peer's unanswered connect or verify sent again, by the present or next udp_host_read. */
void udp_peer_repeat(ENetPeer *peer);
/* Lets ENet send what udp_peer_repeat asked for, and reads as udp_host_read does. */
int udp_host_service(UdpHost *host);

/* ENet would put two packets for one peer in one datagram, so flush before a peer's second. */
void udp_host_queue(UdpHost *host, ENetPeer *peer, Datagram datagram);
void udp_host_flush(UdpHost *host);
/* Sends bytes that are no part of ENet's protocol. */
void udp_host_send_connectionless(UdpHost *host, NetAddress to, const uint8_t *bytes, size_t size);

static inline ENetAddress address_to_enet(NetAddress address) {
    return (ENetAddress){ip_to_s_addr(address.ip), address.port};
}

static inline NetAddress address_from_enet(ENetAddress address) {
    return (NetAddress){ip_from_s_addr(address.host), address.port};
}
