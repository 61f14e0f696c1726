/* Recognises the few kinds of ENet datagram that a link is made of, each a single command. ENet is
 * shown no others, so it never has a fragment, a reliable packet or a disconnect to deal with. */
#pragma once

#include "shared/net/transport.h"

/* A datagram's kind is also its ENet channel. */
enum { CHANNEL_COUNT = DATAGRAM_SEALED + 1 };

typedef enum UdpCommandKind {
    UDP_CONNECT,
    UDP_VERIFY,      /* the server's answer to a connect */
    UDP_ACKNOWLEDGE, /* the client's answer to that */
    UDP_PACKET,      /* unreliable for the handshake, and unsequenced once sealed */
} UdpCommandKind;

typedef struct UdpCommand {
    UdpCommandKind kind;
    size_t peer;         /* the receiver's index for the sender; a connect has none */
    uint32_t connect_id; /* in a connect or a verify */
    uint32_t cookie;     /* in a connect */
    Datagram packet;     /* points into the bytes that were read */
    /* ENet detects duplicates by an unauthenticated number of its own, and one forged value would
     * make it drop the real packets. In a real sealed packet it equals the sequence number. */
    bool misnumbered;
} UdpCommand;

bool udp_command_read(const uint8_t *bytes, size_t size, UdpCommand *command);
