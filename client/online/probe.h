/* Asks a server for its name and its number of players, and times a round trip, without joining. */
#pragma once

#include "client/online/failure.h"
#include "shared/net/query.h"

typedef struct ProbeResult {
    Failure failure; /* the other fields are set only if there is none */
    ServerInfo server;
    int ping_ms;
} ProbeResult;

typedef struct Probe Probe;

/* On a thread, the ping does not include the wait for the next frame. NULL when memory runs out,
 * which the other calls treat as a probe that never ends. */
Probe *probe_open(const Invite *server, bool on_a_thread);
void probe_close(Probe *probe);
/* Call on every frame. NULL until there is a result, which takes at most 4 s. */
const ProbeResult *probe_poll(Probe *probe, Micros now);
