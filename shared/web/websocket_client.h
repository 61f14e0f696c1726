/* The native client's end of the WebSocket transport. It speaks no TLS. */
#pragma once

#include "shared/net/transport.h"

/* Connects to `address`, and asks for the WebSocket beside the page that `server` names. */
TransportDialler websocket_dialler(void);
