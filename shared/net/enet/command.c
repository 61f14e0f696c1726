#include "shared/net/enet/command.h"

#include "shared/net/bytes.h"

#include <enet/enet.h>

enum {
    NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID,
    SHORT_HEADER = offsetof(ENetProtocolHeader, sentTime),
    CONNECT = ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    VERIFY = ENET_PROTOCOL_COMMAND_VERIFY_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    UNSEQUENCED = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
    /* Room for the longest datagram, which ENet would otherwise cut into reliable fragments. */
    SMALLEST_MTU = DATAGRAM_MAX_BYTES + 64,
};

/* ENet would discard packets to keep within any bandwidth that the other end declared. A verify
 * starts with the same fields as a connect. */
static bool terms_are_ours(const ENetProtocolVerifyConnect *terms) {
    return ENET_NET_TO_HOST_32(terms->channelCount) == CHANNEL_COUNT &&
           ENET_NET_TO_HOST_32(terms->mtu) >= SMALLEST_MTU && terms->incomingBandwidth == 0 &&
           terms->outgoingBandwidth == 0;
}

static bool read_packet(const ENetProtocol *enet, const uint8_t *bytes, size_t size,
                        UdpCommand *command) {
    const bool sealed = enet->header.command == UNSEQUENCED;
    /* An unreliable command has the same layout. */
    const ENetProtocolSendUnsequenced *send = &enet->sendUnsequenced;
    const size_t length = ENET_NET_TO_HOST_16(send->dataLength);
    if (size != sizeof *send + length || length == 0 || length > DATAGRAM_MAX_BYTES) {
        return false;
    }
    command->kind = UDP_PACKET;
    command->packet =
        (Datagram){sealed ? DATAGRAM_SEALED : DATAGRAM_HANDSHAKE, bytes + sizeof *send, length};
    command->misnumbered = sealed && (length < DATAGRAM_SEQUENCE_BYTES ||
                                      bytes_get(command->packet.bytes, DATAGRAM_SEQUENCE_BYTES) !=
                                          ENET_NET_TO_HOST_16(send->unsequencedGroup));
    /* With any other reliable number, ENet would keep the packet until that one came. */
    return enet->header.channelID == command->packet.kind &&
           enet->header.reliableSequenceNumber == 0;
}

static bool read_command(const uint8_t *bytes, size_t size, UdpCommand *command) {
    ENetProtocol enet;
    memset(&enet, 0, sizeof enet);
    memcpy(&enet, bytes, size < sizeof enet ? size : sizeof enet);
    switch (enet.header.command) {
    case CONNECT:
        command->kind = UDP_CONNECT;
        command->connect_id = enet.connect.connectID;
        command->cookie = ENET_NET_TO_HOST_32(enet.connect.data);
        return size == sizeof enet.connect && terms_are_ours(&enet.verifyConnect);
    case VERIFY:
        command->kind = UDP_VERIFY;
        command->connect_id = enet.verifyConnect.connectID;
        return size == sizeof enet.verifyConnect && terms_are_ours(&enet.verifyConnect);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        command->kind = UDP_ACKNOWLEDGE;
        return size == sizeof enet.acknowledge;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case UNSEQUENCED:
        return read_packet(&enet, bytes, size, command);
    default:
        return false;
    }
}

bool udp_command_read(const uint8_t *bytes, size_t size, UdpCommand *command) {
    if (size < sizeof(ENetProtocolHeader)) {
        return false;
    }
    const uint64_t header = bytes_get(bytes, SHORT_HEADER);
    const bool timed = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    const size_t header_size = timed ? sizeof(ENetProtocolHeader) : SHORT_HEADER;
    *command = (UdpCommand){.peer = header & NO_PEER};
    return !(header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) &&
           read_command(bytes + header_size, size - header_size, command) &&
           (command->kind == UDP_CONNECT) == (command->peer == NO_PEER) &&
           timed == (command->kind == UDP_CONNECT || command->kind == UDP_VERIFY);
}
