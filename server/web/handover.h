/* How the HTTP thread lends an upgraded socket to the thread that plays, and gets it back. Each has
 * one end of a socket pair, and writes whole Handovers to it, so they share no lock. */
#pragma once

#include "server/web/http.h"

#include <event2/bufferevent.h>

typedef struct Handover {
    HttpConnection *connection; /* for the HTTP thread alone to use */
    evutil_socket_t socket;
    Ip client;
} Handover;

static inline void handover_send(struct bufferevent *channel, const Handover *handover) {
    bufferevent_write(channel, handover, sizeof *handover);
}

static inline bool handover_receive(struct bufferevent *channel, Handover *handover) {
    return evbuffer_get_length(bufferevent_get_input(channel)) >= sizeof *handover &&
           bufferevent_read(channel, handover, sizeof *handover) == sizeof *handover;
}
