/* Recognises the four kinds of ENet datagram that a link is made of. ENet is shown no others, so
 * it never has a fragment, a reliable packet or a disconnect to deal with. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum FrameKind {
    FRAME_CONNECT,
    FRAME_VERIFY,      /* the server's answer to a connect */
    FRAME_ACKNOWLEDGE, /* the client's answer to that */
    FRAME_PACKET,      /* unsequenced, not empty, and no larger than a sealed message */
} FrameKind;

typedef struct Frame {
    FrameKind kind;
    int slot;            /* the receiver's number for the link; a connect has none */
    uint32_t connect_id; /* in a connect or a verify, as ENet holds it */
    uint32_t cookie;     /* in a connect */
    size_t size; /* of the datagram up to the end of its first command, which alone counts */
} Frame;

bool frame_read(const uint8_t *bytes, size_t size, Frame *frame);

/* Makes a frame that frame_read accepted look like the first ever sent to slot 0. */
void frame_renumber(uint8_t *bytes, const Frame *frame);
