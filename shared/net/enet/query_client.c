#include "shared/net/enet/query_client.h"

#include "shared/base/minmax.h"
#include "shared/net/enet/query_nonce.h"
#include "shared/os/os.h"

#include <stdlib.h>

#define QUERY_REPEAT_US (200 * MILLISECOND)

/* As many as one read of the socket can bring. */
enum { ANSWERS = 256 };

struct QueryClient {
    UdpHost host;
    QueryNonce nonces;
    Micros now;
    int count, taken;
    QueryResult answers[ANSWERS];
};

/* A UdpFilter that lets nothing through. */
static bool keep_answer(void *owner, NetAddress from, const uint8_t *bytes, size_t size) {
    QueryClient *client = owner;
    QueryReply reply;
    Micros round_trip_us;
    if (client->count == ANSWERS ||
        !query_nonce_match(client->nonces, bytes, size, client->now, &reply, &round_trip_us)) {
        return false;
    }
    client->answers[client->count++] = (QueryResult){from, round_trip_us, reply.server};
    return false;
}

QueryClient *query_client_open(void) {
    QueryClient *client = calloc(1, sizeof *client);
    if (client == NULL || !udp_host_open(&client->host, 1, keep_answer, client)) {
        free(client);
        return NULL;
    }
    client->nonces = query_nonce_make();
    return client;
}

void query_client_close(QueryClient *client) {
    if (client != NULL) {
        udp_host_close(&client->host);
        free(client);
    }
}

void query_client_send(QueryClient *client, NetAddress address, Micros now) {
    query_nonce_send(client->nonces, &client->host, address, now);
}

bool query_client_receive(QueryClient *client, QueryResult *answer, Micros now) {
    if (client->taken == client->count) {
        client->taken = client->count = 0;
        client->now = now;
        udp_host_read(&client->host);
    }
    if (client->taken == client->count) {
        return false;
    }
    *answer = client->answers[client->taken++];
    return true;
}

bool query_and_wait(NetAddress address, Micros timeout_us, QueryResult *answer) {
    QueryClient *client = query_client_open();
    Micros now = os_now_us(), ask_at = now;
    const Micros end = now + timeout_us;
    bool answered = false;
    while (client != NULL && !answered && now < end) {
        if (now >= ask_at) {
            query_client_send(client, address, now);
            ask_at = now + QUERY_REPEAT_US;
        }
        udp_host_wait(&client->host, min64(ask_at, end) - now);
        now = os_now_us();
        answered = query_client_receive(client, answer, now);
    }
    query_client_close(client);
    return answered;
}
