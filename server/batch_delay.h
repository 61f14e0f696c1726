/* The batch delay: a busy server lets datagrams gather between passes, because waking costs more
 * than handling several of them. */
#pragma once

#include "shared/base/micros.h"
#include "shared/base/minmax.h"

/* The delay is this less the time of two passes, so that even after a slow pass a verdict leaves
 * within 5 ms of its input. */
#define LONGEST_BATCH_DELAY_US (9 * MILLISECOND / 2)

enum {
    /* With fewer links than this, a delay would seldom gather a second datagram. */
    BUSY_LINKS = 16,
    /* A small datagram's share of the socket's buffer, and twice the most that a player sends. */
    DATAGRAM_FOOTPRINT = 1024,
    PEAK_DATAGRAMS_PER_SECOND = 60,
};

/* How long after one pass begins the next should, short enough for the buffer that was granted. */
static inline Micros batch_delay_us(int links, int buffer_bytes, Micros pass_us) {
    if (links < BUSY_LINKS) {
        return 0;
    }
    const Micros to_fill =
        buffer_bytes / DATAGRAM_FOOTPRINT * SECOND / (links * PEAK_DATAGRAMS_PER_SECOND);
    return clamp64(LONGEST_BATCH_DELAY_US - 2 * pass_us, 0, to_fill);
}
