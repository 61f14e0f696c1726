/* The client's side of the query, on any host's socket. A nonce is a secret plus the time of
 * sending, so a reply shows by itself that it is ours, and how long it took. */
#pragma once

#include "shared/net/enet/udp_host.h"
#include "shared/net/query.h"

typedef struct QueryNonce {
    uint64_t secret;
} QueryNonce;

QueryNonce query_nonce_make(void);
void query_nonce_send(QueryNonce nonces, UdpHost *host, NetAddress address, Micros now);
/* False unless the bytes are a reply to a query with these nonces, sent in the last few seconds. */
bool query_nonce_match(QueryNonce nonces, const uint8_t *bytes, size_t size, Micros now,
                       QueryReply *reply, Micros *round_trip_us);
