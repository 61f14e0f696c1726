#include "shared/net/enet/query_nonce.h"

#include "shared/net/secrets.h"

/* An older reply could carry a cookie that has run out. */
#define OLDEST_REPLY_US (8 * SECOND)

QueryNonce query_nonce_make(void) {
    QueryNonce nonces;
    secure_random(&nonces.secret, sizeof nonces.secret);
    return nonces;
}

void query_nonce_send(QueryNonce nonces, UdpHost *host, NetAddress address, Micros now) {
    uint8_t query[QUERY_BYTES];
    query_write(nonces.secret + (uint64_t)now, query);
    udp_host_send_connectionless(host, address, query, sizeof query);
}

bool query_nonce_match(QueryNonce nonces, const uint8_t *bytes, size_t size, Micros now,
                       QueryReply *reply, Micros *round_trip_us) {
    if (!query_reply_read(bytes, size, reply)) {
        return false;
    }
    const uint64_t age = nonces.secret + (uint64_t)now - reply->nonce;
    *round_trip_us = (Micros)age;
    return age <= OLDEST_REPLY_US;
}
