#include "tests/unit/net_rig.h"

#include "shared/net/bytes.h"
#include "tests/tools/testing.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define TIMEOUT_US (30 * SECOND)

static const LinkModel PERFECT = {.name = "perfect"};

static struct sockaddr_in socket_address(NetAddress address) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons(address.port),
                                .sin_addr.s_addr = ip_to_s_addr(address.ip)};
}

int net_rig_socket(int last_byte, NetAddress *address) {
    const int made = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct sockaddr_in own = socket_address((NetAddress){ip_v4(127, 0, 0, (uint8_t)last_byte), 0});
    socklen_t size = sizeof own;
    assert_return_code(bind(made, (struct sockaddr *)&own, size), 0);
    getsockname(made, (struct sockaddr *)&own, &size);
    if (address != NULL) {
        *address = (NetAddress){ip_from_s_addr(own.sin_addr.s_addr), ntohs(own.sin_port)};
    }
    return made;
}

void net_rig_send(int socket, NetAddress to, const void *bytes, size_t size) {
    const struct sockaddr_in address = socket_address(to);
    assert_int_equal(
        sendto(socket, bytes, size, 0, (const struct sockaddr *)&address, sizeof address), size);
}

int net_rig_read(int socket, uint8_t bytes[RIG_DATAGRAM_BYTES], NetAddress *from) {
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    const ssize_t read =
        recvfrom(socket, bytes, RIG_DATAGRAM_BYTES, 0, (struct sockaddr *)&address, &size);
    if (read >= 0 && from != NULL) {
        *from = (NetAddress){ip_from_s_addr(address.sin_addr.s_addr), ntohs(address.sin_port)};
    }
    return (int)read;
}

static void describe(void *context, ServerInfo *server) {
    server->name = name_clean("Rig");
    server->players = ((NetRig *)context)->opened;
}

static void opened(void *context, int link, Ip ip, const Proof *proof, Micros now) {
    (void)now;
    (void)ip;
    NetRig *rig = context;
    assert_int_equal(proof != NULL, rig->options.password != NULL);
    if (proof != NULL) {
        rig->proof = *proof;
    }
    rig->opened++;
    rig->last_opened = link;
    listener_admit(rig->listener, link);
}

static void received(void *context, int link, const uint8_t *bytes, size_t size, Micros now) {
    (void)now;
    NetRig *rig = context;
    rig->received++;
    listener_send(rig->listener, link, bytes, size);
}

static void lost(void *context, int link, Micros now) {
    (void)now;
    (void)link;
    ((NetRig *)context)->lost++;
}

NetRig *net_rig_start(NetRigOptions options) {
    NetRig *rig = calloc(1, sizeof *rig);
    rig->options = options;
    rig->now = 1000 * SECOND;
    const int link_count = options.link_count > 0 ? options.link_count : 64;
    rig->listener = listener_create(&(ListenerOptions){
        .hooks = {rig, describe, opened, received, lost},
        .link_count = link_count,
        .max_per_address = options.max_per_address,
        .password = options.password,
    });
    rig->traffic = listener_traffic(rig->listener);
    rig->address.ip = options.all_addresses ? (Ip){0} : ip_loopback();
    BindResult result;
    rig->udp = udp_server_open(&rig->address, link_count, &result);
    assert_int_equal(result, BIND_DONE);
    listener_add_transport(rig->listener, udp_server_transport(rig->udp));
    rig->address.ip = ip_loopback();
    rig->front = net_rig_socket(1, &rig->tap);
    rig->back = net_rig_socket(1, NULL);
    for (int upward = 0; upward < 2; upward++) {
        rig->lanes[upward] = lane_open(options.model != NULL ? options.model : &PERFECT, 0, upward,
                                       options.seed, rig->now);
    }
    return rig;
}

void net_rig_stop(NetRig *rig) {
    link_close(rig->link);
    listener_destroy(rig->listener);
    close(rig->front);
    close(rig->back);
    free(rig);
}

static void carry(NetRig *rig, bool upward) {
    RigDatagram datagram = {.upward = upward};
    for (int size; (size = net_rig_read(upward ? rig->front : rig->back, datagram.bytes,
                                        upward ? &rig->client : NULL)) >= 0;) {
        datagram.size = (size_t)size;
        Micros arrivals[2];
        const bool kept = rig->options.meddle == NULL || rig->options.meddle(rig, &datagram);
        for (int copy = kept ? lane_carry(&rig->lanes[upward], rig->now, arrivals) : 0;
             copy-- > 0;) {
            assert_true(rig->in_flight < RIG_IN_FLIGHT);
            datagram.arrives_at = arrivals[copy];
            rig->flying[rig->in_flight++] = datagram;
        }
    }
    int staying = 0;
    for (int i = 0; i < rig->in_flight; i++) {
        const RigDatagram *flying = &rig->flying[i];
        if (flying->arrives_at <= rig->now) {
            net_rig_send(flying->upward ? rig->back : rig->front,
                         flying->upward ? rig->address : rig->client, flying->bytes, flying->size);
        } else if (staying++ != i) {
            rig->flying[staying - 1] = *flying;
        }
    }
    rig->in_flight = staying;
}

Micros net_rig_pass(NetRig *rig) {
    const Micros due = listener_receive(rig->listener, rig->now);
    listener_flush(rig->listener);
    return due;
}

void net_rig_step(NetRig *rig) {
    rig->now += MILLISECOND;
    carry(rig, true);
    net_rig_pass(rig);
    carry(rig, false);
    uint8_t message[MESSAGE_MAX_BYTES];
    while (rig->link != NULL && link_receive(rig->link, message, rig->now) > 0) {
        rig->echoes++;
    }
}

void net_rig_run(NetRig *rig, Micros duration_us) {
    for (const Micros end = rig->now + duration_us; rig->now < end;) {
        net_rig_step(rig);
    }
}

Micros net_rig_dial(NetRig *rig, const Fingerprint *expected) {
    const Micros began = rig->now;
    link_close(rig->link);
    rig->link = link_open(udp_dial(rig->tap, rig->now), expected, rig->typed);
    while (link_state(rig->link) < LINK_OPEN) {
        assert_true(rig->now - began < TIMEOUT_US);
        net_rig_step(rig);
    }
    return rig->now - began;
}

Micros net_rig_echo(NetRig *rig) {
    const Micros began = rig->now;
    for (const int before = rig->echoes; rig->echoes == before; net_rig_step(rig)) {
        assert_true(rig->now - began < TIMEOUT_US);
        if ((rig->now - began) % (50 * MILLISECOND) == 0) {
            link_send(rig->link, (const uint8_t *)"a secret", 8);
        }
    }
    return rig->now - began;
}

Link *net_rig_join(NetRig *rig) {
    Link *link = link_open(udp_dial(rig->address, rig->now), NULL, NULL);
    uint8_t message[MESSAGE_MAX_BYTES];
    for (const Micros began = rig->now; link_receive(link, message, rig->now) == 0;) {
        assert_true(rig->now - began < TIMEOUT_US);
        link_send(link, (const uint8_t *)"join", 4);
        net_rig_step(rig);
    }
    return link;
}

uint32_t net_rig_cookie(NetRig *rig, int socket) {
    uint8_t bytes[RIG_DATAGRAM_BYTES];
    query_write(7, bytes);
    net_rig_send(socket, rig->address, bytes, QUERY_BYTES);
    QueryReply reply;
    for (const Micros began = rig->now;; net_rig_step(rig)) {
        assert_true(rig->now - began < TIMEOUT_US);
        const int size = net_rig_read(socket, bytes, NULL);
        if (size > 0 && query_reply_read(bytes, (size_t)size, &reply)) {
            return reply.cookie;
        }
    }
}

size_t net_rig_connect(NetRig *rig, int socket, uint32_t cookie, uint32_t connect_id) {
    uint8_t bytes[52] = {0x8F, 0xFF, 0, 0, 0x82, 0xFF, 0, 1, 0, 0, 0xFF, 0xFF};
    bytes_put(bytes + 12, 4, 1400);  /* MTU */
    bytes_put(bytes + 16, 4, 65536); /* window */
    bytes_put(bytes + 20, 4, 2);     /* channels */
    bytes_put(bytes + 44, 4, connect_id);
    bytes_put(bytes + 48, 4, cookie);
    net_rig_send(socket, rig->address, bytes, sizeof bytes);
    return sizeof bytes;
}
