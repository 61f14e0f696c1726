/* The connectionless query that anyone may send to a server, and its smaller reply. These functions
 * only turn values into bytes and back; enet/query_client.h sends them. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/name.h"

#include <stddef.h>

enum { QUERY_BYTES = 160, QUERY_REPLY_MAX_BYTES = 134, VERSION_TEXT_SIZE = 17 };

enum { PUBLIC_ADDRESS_SIZE = 128 };

/* Where a server asks to be reached, for the invites that its clients make. It travels as it is. */
typedef struct ServerAddresses {
    uint8_t has_page;
    char public_address[PUBLIC_ADDRESS_SIZE]; /* HOST[:PORT] for the app, or empty */
    char public_url[PUBLIC_ADDRESS_SIZE];     /* of the page, or empty */
} ServerAddresses;

typedef struct ServerInfo {
    /* Every version of the game can read these two. Unless `protocol` is PROTOCOL_VERSION, all
     * the other fields are zero. */
    int protocol;
    char version[VERSION_TEXT_SIZE]; /* of the program; printable ASCII */

    Name name;
    int players, max_players, rooms;
    bool hosted; /* inside a player's game: one room, which needs its code */
    bool needs_password;
    bool draining;
    Fingerprint fingerprint;   /* only a claim, until a link's handshake proves it */
    ServerAddresses addresses; /* only in the handshake's welcome, and not in a query's reply */
} ServerInfo;

typedef struct QueryReply {
    uint64_t nonce;  /* the query's own */
    uint32_t cookie; /* lets the socket that asked connect, for 10 to 20 s */
    ServerInfo server;
} QueryReply;

void query_write(uint64_t nonce, uint8_t bytes[QUERY_BYTES]);
bool query_read(const uint8_t *bytes, size_t size, uint64_t *nonce);

size_t query_reply_write(const QueryReply *reply, uint8_t bytes[QUERY_REPLY_MAX_BYTES]);
/* Whatever the bytes hold, the texts that come out are safe to draw and to log. */
bool query_reply_read(const uint8_t *bytes, size_t size, QueryReply *reply);
