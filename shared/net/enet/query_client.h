/* Queries servers over UDP, for the LAN list and for --status. Dialling sends its own queries. */
#pragma once

#include "shared/base/micros.h"
#include "shared/net/address.h"
#include "shared/net/query.h"

#include <stdbool.h>

typedef struct QueryResult {
    NetAddress from; /* the address to dial, which may not be the one that was asked */
    Micros round_trip_us;
    ServerInfo server;
} QueryResult;

typedef struct QueryClient QueryClient;

/* NULL if the system gives no socket. */
QueryClient *query_client_open(void);
void query_client_close(QueryClient *client);

/* Sends one query, to a server or to a broadcast address. It may be lost, so ask again. */
void query_client_send(QueryClient *client, NetAddress address, Micros now);
/* Gives the next answer that has arrived, to any query so far. Never blocks. */
bool query_client_receive(QueryClient *client, QueryResult *answer, Micros now);

/* Asks one server until it answers, blocking for at most `timeout_us`. */
bool query_and_wait(NetAddress address, Micros timeout_us, QueryResult *answer);
