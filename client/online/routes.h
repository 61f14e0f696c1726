/* The ways by which one server may be reached: each address of its name, by UDP and then by
 * WebSocket, and the address at which it answers on the local network. The slow work is done on
 * other threads. */
#pragma once

#include "shared/net/transport.h"

enum { ROUTE_LIMIT = 2 * IP_LIST_LIMIT + 1 };

typedef struct Route {
    TransportDialler via; /* `dial` is NULL for a place that is not in use */
    NetAddress address;
    Micros delay_us; /* the routes before it get this long to answer first */
    bool fallback;   /* a WebSocket, used while UDP does not get through */
} Route;

typedef enum RoutesState {
    ROUTES_LOOKING_UP,
    ROUTES_FOUND, /* and stays so, even if a later lookup fails */
    ROUTES_UNKNOWN_NAME,
    ROUTES_NO_RESOURCES,
} RoutesState;

/* Starts as all zero. A route keeps its place from one call to the next. */
typedef struct Routes {
    bool websocket_only; /* set by the owner */
    RoutesState state;
    Route each[ROUTE_LIMIT];
    Micros patience_us; /* how long a first answer may take; 0 for the usual time */
    Micros looked_up_us;
    struct AsyncTask *lookup, *scan;
} Routes;

/* Call on every frame while a link is wanted. `unanswered_us` is how long no route has answered.
 * The local network is searched only if the server `may_be_hosted`, and is known by its
 * fingerprint. */
void routes_update(Routes *routes, const Invite *server, bool may_be_hosted, Micros unanswered_us,
                   Micros now);
/* Abandons the work under way, and keeps the routes. */
void routes_rest(Routes *routes);
