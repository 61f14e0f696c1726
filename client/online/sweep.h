/* One round of asking who is on the local network. It has a thread of its own, so that the round
 * trips that it measures do not include the wait for the next frame. */
#pragma once

#include "client/online/chore.h"
#include "shared/net/asker.h"

enum {
    /* Games are looked for on this many ports, from DEFAULT_PORT up. */
    SWEEP_PORTS = 8,
    SWEEP_ANSWERS = 64,
};

typedef struct Sweep {
    uint16_t public_port;
    size_t count;
    Answer answers[SWEEP_ANSWERS]; /* one for each address by which a server can be reached */
} Sweep;

/* Asks on this machine and on each interface; the chore's result is a Sweep, within half a second.
 * Unless `public_port` is 0, it also asks on the ports that a router may have forwarded that to. */
Chore *sweep_start(uint16_t public_port);
