/* One player's link to a server, for real processes: a UDP relay on loopback that delays and loses
 * datagrams by a link model. Like a home router, it gives each of the player's sockets a source
 * port of its own. */
#pragma once

#include "tests/tools/links.h"

#include <netinet/in.h>
#include <stdio.h>

typedef struct RelayOptions {
    struct sockaddr_in server;
    uint16_t port; /* 0 for a spare one */
    const LinkModel *model;
    int player; /* which of an uneven model's two round trips */
    uint64_t seed;
    FILE *record; /* may be NULL; gets a line for each datagram offered: ms, up or down, and hex */
} RelayOptions;

/* What is done to the traffic, on top of the model. */
typedef struct RelayFaults {
    bool cut_up, cut_down;
    int altered_percent; /* have a bit flipped, their end cut off, or noise added to their end */
} RelayFaults;

typedef struct Relay Relay;

/* NULL, with errno set, if the port cannot be had. */
Relay *relay_open(const RelayOptions *options);
void relay_close(Relay *relay);
uint16_t relay_port(const Relay *relay);

RelayFaults *relay_faults(Relay *relay);
/* Changes every source port. The old ones are forgotten, as by a router that restarts; or they
 * `linger` and still receive, as when a phone starts to prefer another network. */
void relay_rebind(Relay *relay, bool linger);

/* Carries traffic until `control` can be read. */
void relay_run(Relay *relay, int control);
