#include "shared/net/frame.h"

#include "shared/net/bytes.h"
#include "shared/net/handshake.h"
#include "shared/net/libraries.h"

#include <string.h>

enum {
    NO_SLOT = ENET_PROTOCOL_MAXIMUM_PEER_ID,
    SHORT_HEADER = offsetof(ENetProtocolHeader, sentTime),
    CONNECT = ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    VERIFY = ENET_PROTOCOL_COMMAND_VERIFY_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    PACKET = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
};

/* ENet would discard packets to keep within any bandwidth that the other end declared. */
static bool terms_are_ours(enet_uint32 channels, enet_uint32 in_bandwidth,
                           enet_uint32 out_bandwidth) {
    return ENET_NET_TO_HOST_32(channels) == CHANNEL_COUNT && in_bandwidth == 0 &&
           out_bandwidth == 0;
}

static bool read_command(const ENetProtocol *command, Frame *frame) {
    switch (command->header.command) {
    case CONNECT:
        frame->kind = FRAME_CONNECT;
        frame->connect_id = command->connect.connectID;
        frame->cookie = ENET_NET_TO_HOST_32(command->connect.data);
        frame->size += sizeof command->connect;
        return terms_are_ours(command->connect.channelCount, command->connect.incomingBandwidth,
                              command->connect.outgoingBandwidth);
    case VERIFY:
        frame->kind = FRAME_VERIFY;
        frame->connect_id = command->verifyConnect.connectID;
        frame->size += sizeof command->verifyConnect;
        return terms_are_ours(command->verifyConnect.channelCount,
                              command->verifyConnect.incomingBandwidth,
                              command->verifyConnect.outgoingBandwidth);
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        frame->kind = FRAME_ACKNOWLEDGE;
        frame->size += sizeof command->acknowledge;
        return true;
    case PACKET: {
        const size_t length = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        frame->kind = FRAME_PACKET;
        frame->size += sizeof command->sendUnsequenced + length;
        return length > 0 && length <= SEALED_MAX_BYTES &&
               command->header.channelID < CHANNEL_COUNT;
    }
    default:
        return false;
    }
}

bool frame_read(const uint8_t *bytes, size_t size, Frame *frame) {
    if (size < sizeof(ENetProtocolHeader)) {
        return false;
    }
    const uint64_t header = bytes_get(bytes, SHORT_HEADER);
    const bool timed = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    *frame = (Frame){.slot = (int)(header & NO_SLOT),
                     .size = timed ? sizeof(ENetProtocolHeader) : SHORT_HEADER};
    ENetProtocol command;
    const size_t rest = size - frame->size;
    memset(&command, 0, sizeof command);
    memcpy(&command, bytes + frame->size, rest < sizeof command ? rest : sizeof command);
    return !(header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) && read_command(&command, frame) &&
           frame->size <= size && (frame->kind == FRAME_CONNECT) == (frame->slot == NO_SLOT) &&
           timed == (frame->kind == FRAME_CONNECT || frame->kind == FRAME_VERIFY);
}

void frame_renumber(uint8_t *bytes, const Frame *frame) {
    if (frame->kind != FRAME_CONNECT) {
        bytes_put(bytes, SHORT_HEADER, bytes_get(bytes, SHORT_HEADER) & ~(uint64_t)NO_SLOT);
    }
    if (frame->kind == FRAME_PACKET) {
        bytes_put(bytes + SHORT_HEADER + offsetof(ENetProtocolSendUnsequenced, unsequencedGroup), 2,
                  0);
    }
}
