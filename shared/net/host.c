#include "shared/net/host.h"

#include "shared/base/minmax.h"
#include "shared/net/handshake.h"
#include "shared/net/libraries.h"

#include <errno.h>

enum {
    /* The most datagrams that one enet_host_service reads. */
    ENET_PASS = 256,
    /* The least that one counts for, since from 1.3.18 it skips oversized datagrams unseen. */
    LEAST_PASS = 32,
};

struct Host {
    ENetHost *enet;
    ENetPeer *peers; /* all of them, while `enet->peers` is the one in view */
    int slots;
    HostHooks hooks;
    NetAddress bound;
    ENetPeer *owed;   /* has just been sent a connect or a verify, and owes an answer */
    ENetPacket *lent; /* to the last caller of host_receive */
    bool readable;    /* known without asking the system again */
    Traffic traffic;
};

static void view(Host *host, ENetPeer *peer) {
    host->enet->peers = peer;
    host->enet->peerCount = 1;
}

/* These are set directly, since enet_peer_throttle_configure would send a reliable command. */
static void turn_off_timers(ENetPeer *peer) {
    peer->pingInterval = UINT32_MAX;
    peer->roundTripTime = UINT32_MAX; /* the wait before a repeat, and the root of every timeout */
    peer->packetThrottleDeceleration = 0;
    /* A peer that asked for less would have long messages cut into reliable fragments. */
    peer->mtu = peer->host->mtu;
}

static void count_sent(Host *host, int size) {
    if (size > 0) {
        host->traffic.datagrams_sent++;
        host->traffic.bytes_sent += (uint64_t)size;
    } else {
        host->traffic.send_errors++;
    }
}

static void flush(Host *host, ENetPeer *peer) {
    /* If this moved back inside enet_host_service, that would wait for the clock to return. */
    const enet_uint32 service_time = host->enet->serviceTime;
    view(host, peer);
    host->enet->totalSentData = 0;
    enet_host_flush(host->enet);
    count_sent(host, (int)host->enet->totalSentData);
    host->enet->serviceTime = service_time;
}

static void pay_answer(Host *host) {
    ENetPeer *peer = host->owed;
    host->owed = NULL;
    if (peer != NULL && peer->state != ENET_PEER_STATE_DISCONNECTED) {
        const int sent = (int)host->enet->totalSentData; /* by ENet, as its pass ended */
        if (sent > 0) {
            count_sent(host, sent);
        } else {
            flush(host, peer);
        }
    }
}

static ENetPeer *peer_of(Host *host, NetAddress from, const Frame *frame) {
    if (frame->slot >= host->slots) {
        return NULL;
    }
    ENetPeer *peer = &host->peers[frame->slot];
    const bool known = peer->state != ENET_PEER_STATE_DISCONNECTED &&
                       address_equal(from, address_from_enet(peer->address));
    const bool dials = host->hooks.connect == NULL;
    const bool fits =
        frame->kind != FRAME_VERIFY || (dials && frame->connect_id == peer->connectID);
    return known && fits ? peer : NULL;
}

/* Returns the peer that ENet is to handle this datagram for, or NULL if it has been dealt with. */
static ENetPeer *screen(Host *host, const uint8_t *bytes, size_t size, Frame *frame) {
    const NetAddress from = address_from_enet(host->enet->receivedAddress);
    if (!frame_read(bytes, size, frame)) {
        host->traffic.rejections[REJECTION_JUNK] +=
            !host->hooks.connectionless(host->hooks.owner, from, bytes, size);
        return NULL;
    }
    if (frame->kind == FRAME_CONNECT && host->hooks.connect != NULL) {
        const int slot = host->hooks.connect(host->hooks.owner, from, frame);
        if (slot == HOST_NO_SLOT) {
            return NULL;
        }
        turn_off_timers(&host->peers[slot]);
        return &host->peers[slot];
    }
    ENetPeer *peer = peer_of(host, from, frame);
    if (peer == NULL) {
        host->traffic.rejections[REJECTION_JUNK]++;
        return NULL;
    }
    const bool half_open = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
    if (half_open && frame->kind == FRAME_PACKET) {
        host_repeat(host, frame->slot); /* the acknowledgement was lost */
        return NULL;
    }
    return half_open || frame->kind != FRAME_ACKNOWLEDGE ? peer : NULL;
}

static int ENET_CALLBACK intercept(ENetHost *enet, ENetEvent *event) {
    (void)event;
    Host *host = enet->peers->data;
    pay_answer(host);
    host->traffic.datagrams_received++;
    host->traffic.bytes_received += enet->receivedDataLength;
    Frame frame;
    ENetPeer *peer = screen(host, enet->receivedData, enet->receivedDataLength, &frame);
    if (peer == NULL) {
        return 1;
    }
    /* ENet's own check for repeats trusts a number that anyone can forge, and one forgery would
     * leave the link deaf. The seal does that job. */
    frame_renumber(enet->receivedData, &frame);
    peer->unsequencedWindow[0] = 0;
    enet->receivedDataLength = frame.size;
    view(host, peer);
    if (frame.kind == FRAME_CONNECT || frame.kind == FRAME_VERIFY) {
        host->owed = peer;
        enet->totalSentData = 0;
    }
    return 0;
}

Host *host_create(int slots, HostHooks hooks) {
    libraries_start();
    Host *host = malloc(sizeof *host);
    ENetHost *enet = enet_host_create(NULL, (size_t)slots, CHANNEL_COUNT, 0, 0);
    if (host == NULL || enet == NULL) {
        enet_host_destroy(enet);
        free(host);
        return NULL;
    }
    *host = (Host){.enet = enet, .peers = enet->peers, .slots = slots, .hooks = hooks};
    for (int slot = 0; slot < slots; slot++) {
        host->peers[slot].data = host;
    }
    enet->intercept = intercept;
    enet->maximumPacketSize = SEALED_MAX_BYTES;
    /* All that a pass can read, so that forgeries cannot crowd out a real message. */
    enet->maximumWaitingData = ENET_PASS * SEALED_MAX_BYTES;
    randombytes_buf(&enet->randomSeed, sizeof enet->randomSeed);
    view(host, host->peers);
    return host;
}

void host_destroy(Host *host) {
    if (host != NULL) {
        enet_packet_destroy(host->lent);
        host->enet->peers = host->peers;
        host->enet->peerCount = (size_t)host->slots;
        enet_host_destroy(host->enet);
        free(host);
    }
}

BindResult host_bind(Host *host, NetAddress *address) {
    ENetAddress bound = address_to_enet(*address);
    if (enet_socket_bind(host->enet->socket, &bound) != 0) {
        return SOCKET_FAILED_WITH(EADDRINUSE) ? BIND_IN_USE
               : SOCKET_FAILED_WITH(EACCES)   ? BIND_FORBIDDEN
                                              : BIND_NO_SUCH_ADDRESS;
    }
    enet_socket_get_address(host->enet->socket, &bound);
    host->bound = *address = address_from_enet(bound);
    return BIND_DONE;
}

int host_grow_buffers(Host *host, int bytes) {
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_SNDBUF, bytes);
    enet_socket_set_option(host->enet->socket, ENET_SOCKOPT_RCVBUF, bytes);
    int granted = 0;
    socklen_t size = sizeof granted;
    getsockopt(host->enet->socket, SOL_SOCKET, SO_RCVBUF, (char *)&granted, &size);
    return granted;
}

bool host_wait(Host *host, Micros duration_us) {
    const Micros rounded_up = max64(duration_us, 0) + MILLISECOND - 1;
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    host->readable = enet_socket_wait(host->enet->socket, &condition,
                                      (enet_uint32)(rounded_up / MILLISECOND)) == 0 &&
                     (condition & ENET_SOCKET_WAIT_RECEIVE);
    return host->readable;
}

/* An empty or oversized datagram ends ENet's pass early, so its result says nothing of what is
 * left: only the socket can. */
static bool read_datagrams(Host *host, ENetEvent *event, int *allowance) {
    if (*allowance <= 0 || !(host->readable || host_wait(host, 0))) {
        return false;
    }
    host->readable = false;
    /* After any connect, ENet would otherwise send every peer a reliable command. */
    host->enet->recalculateBandwidthLimits = 0;
    host->enet->totalReceivedPackets = 0;
    if (enet_host_service(host->enet, event, 0) < 0) { /* an oversized datagram */
        host->traffic.datagrams_received++;
        host->traffic.rejections[REJECTION_JUNK]++;
    }
    pay_answer(host);
    *allowance -= (int)max64(host->enet->totalReceivedPackets, LEAST_PASS);
    return true;
}

bool host_receive(Host *host, Packet *packet, int *allowance) {
    enet_packet_destroy(host->lent);
    host->lent = NULL;
    ENetEvent event;
    while (enet_host_check_events(host->enet, &event) > 0 ||
           read_datagrams(host, &event, allowance)) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            turn_off_timers(event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            host->lent = event.packet;
            *packet = (Packet){(int)(event.peer - host->peers), event.channelID, event.packet->data,
                               event.packet->dataLength};
            return true;
        }
    }
    return false;
}

void host_connect(Host *host, NetAddress address, uint32_t cookie) {
    const ENetAddress to = address_to_enet(address);
    host_drop(host, 0);
    turn_off_timers(host->peers);
    view(host, host->peers);
    if (enet_host_connect(host->enet, &to, CHANNEL_COUNT, cookie) != NULL) {
        flush(host, host->peers);
    }
}

void host_repeat(Host *host, int slot) {
    ENetPeer *peer = &host->peers[slot];
    if (!enet_list_empty(&peer->sentReliableCommands)) {
        enet_list_insert(enet_list_end(&peer->outgoingCommands),
                         enet_list_remove(enet_list_begin(&peer->sentReliableCommands)));
        flush(host, peer);
    }
}

bool host_is_connected(const Host *host, int slot) {
    return host->peers[slot].state == ENET_PEER_STATE_CONNECTED;
}

void host_drop(Host *host, int slot) {
    /* enet_peer_reset alone leaves a peer with packets waiting in the host's queue of events. */
    enet_peer_reset_queues(&host->peers[slot]);
    enet_peer_reset(&host->peers[slot]);
}

void host_send(Host *host, int slot, int channel, const void *bytes, size_t size) {
    /* The flush is done with the packet before this returns, so the bytes need no copy. */
    ENetPacket *packet = enet_packet_create(
        bytes, size, ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_NO_ALLOCATE);
    if (packet != NULL && enet_peer_send(&host->peers[slot], (enet_uint8)channel, packet) == 0) {
        flush(host, &host->peers[slot]);
    } else {
        enet_packet_destroy(packet);
    }
}

static int send_bytes(const Host *host, NetAddress to, const uint8_t *bytes, size_t size) {
    const ENetAddress address = address_to_enet(to);
    const ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    return enet_socket_send(host->enet->socket, &address, &buffer, 1);
}

void host_send_connectionless(Host *host, NetAddress to, const uint8_t *bytes, size_t size) {
    count_sent(host, send_bytes(host, to, bytes, size));
}

void host_wake(const Host *host) {
    const int interrupted_errno = errno;
    const NetAddress own = {!ip_is_any(host->bound.ip) ? host->bound.ip : ip_loopback(),
                            host->bound.port};
    send_bytes(host, own, (const uint8_t *)"", 0);
    errno = interrupted_errno;
}

Traffic *host_traffic(Host *host) {
    return &host->traffic;
}
