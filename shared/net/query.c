#include "shared/net/query.h"

#include "shared/net/bytes.h"
#include "shared/protocol/join.h"

#include <assert.h>
#include <string.h>

/* To ENet, the first two bytes would mean a compressed datagram, which no link sends. */
static const uint8_t QUERY_MARK[] = {0xFF, 0xFF, 'P', 'O', 'N', 'G', '?'};
static const uint8_t REPLY_MARK[] = {0xFF, 0xFF, 'P', 'O', 'N', 'G', '!'};

/* Offsets. The query, and the reply up to AT_COOKIE, are the same in every protocol version. */
enum {
    AT_NONCE = sizeof QUERY_MARK,
    AT_PROTOCOL = AT_NONCE + 8,
    AT_VERSION = AT_PROTOCOL + 2,
    AT_COOKIE = AT_VERSION + VERSION_TEXT_SIZE - 1,
    AT_FLAGS = AT_COOKIE + 4,
    AT_PLAYERS = AT_FLAGS + 1,
    AT_MAX_PLAYERS = AT_PLAYERS + 2,
    AT_ROOMS = AT_MAX_PLAYERS + 2,
    AT_FINGERPRINT = AT_ROOMS + 2,
    AT_NAME = AT_FINGERPRINT + sizeof(Fingerprint),
};

enum { FLAG_HOSTED = 1, FLAG_PASSWORD = 2, FLAG_DRAINING = 4 };

static_assert(AT_NAME + NAME_SIZE - 1 == QUERY_REPLY_MAX_BYTES, "the name ends the reply");
static_assert(QUERY_REPLY_MAX_BYTES < QUERY_BYTES, "a forged query must gain its sender nothing");

void query_write(uint64_t nonce, uint8_t bytes[QUERY_BYTES]) {
    memset(bytes, 0, QUERY_BYTES);
    memcpy(bytes, QUERY_MARK, sizeof QUERY_MARK);
    bytes_put(bytes + AT_NONCE, 8, nonce);
}

bool query_read(const uint8_t *bytes, size_t size, uint64_t *nonce) {
    if (size < QUERY_BYTES || memcmp(bytes, QUERY_MARK, sizeof QUERY_MARK) != 0) {
        return false;
    }
    *nonce = bytes_get(bytes + AT_NONCE, 8);
    return true;
}

size_t query_reply_write(const QueryReply *reply, uint8_t bytes[QUERY_REPLY_MAX_BYTES]) {
    const ServerInfo *server = &reply->server;
    memset(bytes, 0, AT_NAME);
    memcpy(bytes, REPLY_MARK, sizeof REPLY_MARK);
    bytes_put(bytes + AT_NONCE, 8, reply->nonce);
    bytes_put(bytes + AT_PROTOCOL, 2, (uint64_t)server->protocol);
    memcpy(bytes + AT_VERSION, server->version, strlen(server->version));
    bytes_put(bytes + AT_COOKIE, 4, reply->cookie);
    bytes[AT_FLAGS] = (uint8_t)(server->hosted * FLAG_HOSTED | server->draining * FLAG_DRAINING |
                                server->needs_password * FLAG_PASSWORD);
    bytes_put(bytes + AT_PLAYERS, 2, (uint64_t)server->players);
    bytes_put(bytes + AT_MAX_PLAYERS, 2, (uint64_t)server->max_players);
    bytes_put(bytes + AT_ROOMS, 2, (uint64_t)server->rooms);
    memcpy(bytes + AT_FINGERPRINT, server->fingerprint.bytes, sizeof(Fingerprint));
    const size_t name_size = strlen(server->name.text);
    memcpy(bytes + AT_NAME, server->name.text, name_size);
    return AT_NAME + name_size;
}

static void read_details(const uint8_t *bytes, size_t size, ServerInfo *server) {
    server->hosted = bytes[AT_FLAGS] & FLAG_HOSTED;
    server->needs_password = bytes[AT_FLAGS] & FLAG_PASSWORD;
    server->draining = bytes[AT_FLAGS] & FLAG_DRAINING;
    server->players = (int)bytes_get(bytes + AT_PLAYERS, 2);
    server->max_players = (int)bytes_get(bytes + AT_MAX_PLAYERS, 2);
    server->rooms = (int)bytes_get(bytes + AT_ROOMS, 2);
    memcpy(server->fingerprint.bytes, bytes + AT_FINGERPRINT, sizeof(Fingerprint));
    char name[NAME_SIZE] = {0};
    memcpy(name, bytes + AT_NAME, size - AT_NAME);
    server->name = name_clean(name);
}

bool query_reply_read(const uint8_t *bytes, size_t size, QueryReply *reply) {
    if (size < AT_COOKIE || memcmp(bytes, REPLY_MARK, sizeof REPLY_MARK) != 0) {
        return false;
    }
    *reply = (QueryReply){.nonce = bytes_get(bytes + AT_NONCE, 8),
                          .server.protocol = (int)bytes_get(bytes + AT_PROTOCOL, 2)};
    for (int i = 0; i < VERSION_TEXT_SIZE - 1 && bytes[AT_VERSION + i] != 0; i++) {
        const uint8_t byte = bytes[AT_VERSION + i];
        reply->server.version[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    if (reply->server.protocol != PROTOCOL_VERSION) {
        return true;
    }
    if (size < AT_NAME || size > QUERY_REPLY_MAX_BYTES) {
        return false;
    }
    reply->cookie = (uint32_t)bytes_get(bytes + AT_COOKIE, 4);
    read_details(bytes, size, &reply->server);
    return true;
}
