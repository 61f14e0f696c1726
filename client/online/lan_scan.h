/* One round of asking who is on the local network. It has a thread of its own, so that the round
 * trips that it measures do not include the wait for the next frame. */
#pragma once

#include "shared/net/enet/query_client.h"
#include "shared/os/async_task.h"

enum {
    /* Games are looked for on this many ports, from DEFAULT_PORT up. */
    LAN_SCAN_PORTS = 8,
    SCAN_ANSWERS = 64,
};

typedef struct LanScan {
    uint16_t public_port;
    size_t count;
    QueryResult answers[SCAN_ANSWERS]; /* one for each address by which a server can be reached */
} LanScan;

/* Asks on this machine and on each interface; the task's result is a Scan, within half a second.
 * Unless `public_port` is 0, it also asks on the ports that a router may have forwarded that to. */
AsyncTask *lan_scan_start(uint16_t public_port);
