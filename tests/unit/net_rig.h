/* A listener and a link on real loopback sockets, in virtual time. Between them is a tap, which
 * delays and loses datagrams by a link model and lets a test meddle. The listener admits every link
 * that opens, and echoes every message. */
#pragma once

#include "shared/net/enet/udp_client.h"
#include "shared/net/enet/udp_server.h"
#include "shared/net/link.h"
#include "shared/net/listener.h"
#include "tests/tools/links.h"

enum { RIG_DATAGRAM_BYTES = 1024, RIG_IN_FLIGHT = 256 };

typedef struct RigDatagram {
    bool upward;
    Micros arrives_at;
    size_t size;
    uint8_t bytes[RIG_DATAGRAM_BYTES];
} RigDatagram;

typedef struct NetRig NetRig;

typedef struct NetRigOptions {
    int link_count; /* 0 for 64 */
    int max_per_address;
    const char *password;
    bool all_addresses;
    const LinkModel *model; /* NULL for a perfect link */
    uint64_t seed;
    /* Sees each datagram that enters the tap, and may change it. False loses it. */
    bool (*meddle)(NetRig *rig, RigDatagram *datagram);
} NetRigOptions;

struct NetRig {
    NetRigOptions options;
    Micros now;
    Listener *listener;
    NetAddress address; /* the listener's */
    UdpServer *udp;
    const Traffic *traffic;
    Link *link;
    const PasswordKey *typed; /* the password that net_rig_dial uses, or NULL */

    int opened, lost, received, echoes;
    int last_opened;
    Proof proof;   /* that the last link to open must bring */
    int meddlings; /* for the test's own use */

    int front, back; /* the tap's sockets, facing the link and the listener */
    NetAddress tap, client;
    Lane lanes[2];
    int in_flight;
    RigDatagram flying[RIG_IN_FLIGHT];
};

NetRig *net_rig_start(NetRigOptions options);
void net_rig_stop(NetRig *rig);

/* One pass of the listener, at the present time. Returns when the next is due. */
Micros net_rig_pass(NetRig *rig);
/* Lets a millisecond pass, or a longer time in such steps. */
void net_rig_step(NetRig *rig);
void net_rig_run(NetRig *rig, Micros duration_us);
/* Dials through the tap until the link is open or has failed, and returns how long that took. */
Micros net_rig_dial(NetRig *rig, const Fingerprint *expected);
/* Sends a message every 50 ms until one is echoed, and returns how long that took. */
Micros net_rig_echo(NetRig *rig);
/* Dials the listener directly, sends a message, and returns the link once that is echoed. */
Link *net_rig_join(NetRig *rig);

/* A plain socket on 127.0.0.`last_byte`. */
int net_rig_socket(int last_byte, NetAddress *address);
void net_rig_send(int socket, NetAddress to, const void *bytes, size_t size);
/* Returns -1 if nothing is there. `from` may be NULL. */
int net_rig_read(int socket, uint8_t bytes[RIG_DATAGRAM_BYTES], NetAddress *from);
uint32_t net_rig_cookie(NetRig *rig, int socket);
/* Sends ENet's connect by hand, and returns its size. */
size_t net_rig_connect(NetRig *rig, int socket, uint32_t cookie, uint32_t connect_id);
