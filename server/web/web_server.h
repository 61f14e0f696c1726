/* Serves the page and accepts WebSockets, on a thread of its own, so that no download and no flood
 * of requests delays a match. An open WebSocket is handed to the thread that plays. */
#pragma once

#include "server/web/site.h"
#include "shared/net/transport.h"

typedef struct WebServer WebServer;

/* `links` is the most clients that the server takes. On failure it returns NULL, and sets `problem`
 * to the system's words for the cause. */
WebServer *web_server_start(const Site *site, NetAddress address, int links, const char **problem);
/* The transport for its WebSockets, on the event base of the thread that plays, or NULL if there is
 * no memory. Call it once, and destroy the transport before stopping the web server. */
ServerTransport *web_server_transport(WebServer *web, struct event_base *base);
/* Replaces those two of the site's options, for every later request. Any thread may call it. */
void web_server_set_proxy(WebServer *web, const Invite *public_url, const TrustedProxies *proxies);
/* Closes every connection. NULL is allowed. */
void web_server_stop(WebServer *web);
