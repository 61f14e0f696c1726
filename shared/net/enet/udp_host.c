#include "shared/net/enet/udp_host.h"

#include "shared/base/minmax.h"
#include "shared/net/secrets.h"
#include "shared/net/sockets.h"

#include <pthread.h>

enum {
    /* What ENet's clock always reads. Below 500, no ping or bandwidth update is ever due. */
    STOPPED_CLOCK_MS = 1,
    /* A read is charged for at least this many datagrams, since ENet 1.3.18 skips oversized ones
     * without counting them. */
    MIN_READ_CHARGE = 32,
    /* The most datagrams in one read. ENet 1.3.13 reports reaching it as an error. */
    ENET_READ_LIMIT = 256,
};

/* The host that is being read. ENet's intercept callback has no user pointer. */
static _Thread_local UdpHost *reading;

/* ENet has one clock for the whole process: a plain variable, which enet_time_set writes and every
 * flush and read uses. A game that hosts has ENet hosts on several threads, so each holds this lock
 * from setting the clock until ENet has finished with it. Nothing waits while it is held. */
static pthread_mutex_t clock_lock = PTHREAD_MUTEX_INITIALIZER;

static void hold_clock(void) {
    pthread_mutex_lock(&clock_lock);
    enet_time_set(STOPPED_CLOCK_MS);
}

static void release_clock(void) {
    pthread_mutex_unlock(&clock_lock);
}

static int ENET_CALLBACK intercept(ENetHost *enet, ENetEvent *event) {
    (void)event;
    return !reading->filter(reading->owner, address_from_enet(enet->receivedAddress),
                            enet->receivedData, enet->receivedDataLength);
}

bool udp_host_open(UdpHost *host, size_t peers, UdpFilter *filter, void *owner) {
    *host = (UdpHost){
        .peer_capacity = peers, .filter = filter, .owner = owner, .traffic = &host->own_traffic};
    if (enet_initialize() != 0) {
        return false;
    }
    host->enet = enet_host_create(NULL, peers, CHANNEL_COUNT, 0, 0);
    if (host->enet == NULL) {
        return false;
    }
    host->enet->intercept = intercept;
    host->enet->maximumPacketSize = DATAGRAM_MAX_BYTES;
    /* One of two uses of fields that ENet does not document. It makes a connect's id from the
     * host's address and the second, so a quick redial from the same port would pass for a repeat.
     */
    secure_random(&host->enet->randomSeed, sizeof host->enet->randomSeed);
    return true;
}

void udp_host_close(UdpHost *host) {
    if (host->first_event.type == ENET_EVENT_TYPE_RECEIVE) {
        enet_packet_destroy(host->first_event.packet);
    }
    if (host->enet != NULL) {
        host->enet->peerCount = host->peer_capacity;
    }
    enet_host_destroy(host->enet);
    host->enet = NULL;
}

/* Moves ENet's totals, which it asks its user to reset, into the host's. */
static void count_traffic(UdpHost *host) {
    ENetHost *enet = host->enet;
    host->traffic->datagrams_received += enet->totalReceivedPackets;
    host->traffic->bytes_received += enet->totalReceivedData;
    host->traffic->datagrams_sent += enet->totalSentPackets;
    host->traffic->bytes_sent += enet->totalSentData;
    enet->totalReceivedPackets = enet->totalReceivedData = 0;
    enet->totalSentPackets = enet->totalSentData = 0;
}

bool udp_host_wait(const UdpHost *host, Micros duration_us) {
    const Micros rounded_up = max64(duration_us, 0) + MILLISECOND - 1;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    return enet_socket_wait(host->enet->socket, &condition,
                            (enet_uint32)(rounded_up / MILLISECOND)) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

static void flush_once(UdpHost *host) {
    hold_clock();
    enet_host_flush(host->enet);
    release_clock();
    count_traffic(host);
}

/* Without an event to fill in, ENet would drop the packets that follow a connect in the same read.
 */
int udp_host_service(UdpHost *host) {
    udp_host_flush(host);
    reading = host;
    hold_clock();
    SOCKET_CLEAR_ERROR();
    const int result = enet_host_service(host->enet, &host->first_event, 0);
    host->drained = SOCKET_FAILED_WITH(EWOULDBLOCK);
    release_clock();
    /* This is no reason to stop: a datagram was oversized, or a connect or verify found no route.
     */
    if (result < 0 && host->enet->totalReceivedPackets < ENET_READ_LIMIT) {
        host->traffic->datagrams_received++;
        host->traffic->rejections[REJECTION_JUNK]++;
    }
    const int charge = (int)max64(host->enet->totalReceivedPackets, MIN_READ_CHARGE);
    count_traffic(host);
    return charge;
}

/* An empty or oversized datagram ends ENet's read early, so only the socket can say what is left.
 * Asking it first also saves ENet's two scans of every peer. */
int udp_host_read(UdpHost *host) {
    return udp_host_wait(host, 0) ? udp_host_service(host) : 0;
}

bool udp_host_next_event(UdpHost *host, ENetEvent *event) {
    *event = host->first_event;
    host->first_event.type = ENET_EVENT_TYPE_NONE;
    if (event->type == ENET_EVENT_TYPE_NONE && enet_host_check_events(host->enet, event) <= 0) {
        return false;
    }
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        /* A process that is stopped just after setting the clock shows ENet one later time. */
        enet_peer_ping_interval(event->peer, UINT32_MAX);
        /* This event ended the read before ENet had sent its verifies or its acknowledgement. */
        flush_once(host);
    }
    return true;
}

/* ENet scans all of its peers three times a pass, used or not, and has no function that grows a
 * host. It always takes the lowest free peer, so those past the count are never missed. */
void udp_host_fit_peers(UdpHost *host, size_t used) {
    const size_t wanted = used + ENET_READ_LIMIT;
    host->enet->peerCount = wanted < host->peer_capacity ? wanted : host->peer_capacity;
}

ENetPeer *udp_host_connect(UdpHost *host, NetAddress address, uint32_t cookie) {
    const ENetAddress to = address_to_enet(address);
    ENetPeer *peer = enet_host_connect(host->enet, &to, CHANNEL_COUNT, cookie);
    flush_once(host);
    return peer;
}

/* The other use of fields that ENet does not document. It has no function that repeats
 * a connect or verify, and its own timer waits 0.5 s, then 1 s, then 2 s, which more than doubles
 * the time to dial on a lossy link. Expiring that timer leaves the sending to ENet. */
void udp_peer_repeat(ENetPeer *peer) {
    if (!enet_list_empty(&peer->sentReliableCommands)) {
        ENetOutgoingCommand *unanswered = enet_list_front(&peer->sentReliableCommands);
        unanswered->roundTripTimeout = 0;
        peer->nextTimeout = STOPPED_CLOCK_MS;
    }
}

static void ENET_CALLBACK note_sent(ENetPacket *packet) {
    ((UdpHost *)packet->userData)->queued--;
}

void udp_host_queue(UdpHost *host, ENetPeer *peer, Datagram datagram) {
    const enet_uint32 flags = datagram.kind == DATAGRAM_SEALED ? ENET_PACKET_FLAG_UNSEQUENCED : 0;
    ENetPacket *packet = enet_packet_create(datagram.bytes, datagram.size, flags);
    if (packet == NULL || enet_peer_send(peer, (enet_uint8)datagram.kind, packet) != 0) {
        enet_packet_destroy(packet);
        return;
    }
    packet->userData = host;
    packet->freeCallback = note_sent;
    host->queued++;
}

/* enet_host_flush stops, without a word, at the first send that fails. It has discarded that
 * packet, so the next call goes on with the others. */
void udp_host_flush(UdpHost *host) {
    const uint64_t expected = host->traffic->datagrams_sent + (uint64_t)host->queued;
    for (int tries = host->queued + 1; host->queued > 0 && tries > 0; tries--) {
        flush_once(host);
    }
    if (host->traffic->datagrams_sent < expected) {
        host->traffic->send_errors += expected - host->traffic->datagrams_sent;
    }
    host->flushes++;
}

void udp_host_send_connectionless(UdpHost *host, NetAddress to, const uint8_t *bytes, size_t size) {
    const ENetAddress address = address_to_enet(to);
    const ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    const bool sent = enet_socket_send(host->enet->socket, &address, &buffer, 1) > 0;
    host->traffic->datagrams_sent += sent;
    host->traffic->bytes_sent += sent ? size : 0;
    host->traffic->send_errors += !sent;
}
