/* The server's end of the WebSocket transport, on the thread that plays. Its events only note which
 * sockets are ready: the loop runs the event base, and then the transport's `receive` reads them.
 */
#pragma once

#include "shared/net/transport.h"

#include <event2/event.h>

/* Takes its sockets from `channel`, which is one end of handover.h's pair and is not closed here.
 * NULL if there is no memory. */
ServerTransport *websocket_transport_create(struct event_base *base, evutil_socket_t channel);
