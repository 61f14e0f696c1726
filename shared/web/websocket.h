/* Either end of an open WebSocket that carries datagrams, on a socket that does not block. wslay
 * does the framing. Each binary message is one byte of DatagramKind and then the datagram.
 *
 * Memory is fixed. When TCP falls behind, the datagrams that it has not taken are replaced by newer
 * ones, and not queued. */
#pragma once

#include "shared/net/transport.h"

#include <event2/util.h>

/* Relative to the page. */
#define WEBSOCKET_PATH "ws"

enum {
    WEBSOCKET_KEY_SIZE = 25,
    WEBSOCKET_ACCEPT_SIZE = 29,
    WEBSOCKET_READ_BYTES = 4096,
    WEBSOCKET_MESSAGE_MAX_BYTES = 1 + DATAGRAM_MAX_BYTES,
    WEBSOCKET_OUTPUT_BYTES = 2048,
};

/* The opening handshake's two values. websocket_accept_key is false if `key` is malformed. */
void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]);
bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]);

/* Makes a TCP socket send each write at once, and take no more while it has any left to send. */
void websocket_tune_socket(evutil_socket_t socket);

/* The datagrams from one read. */
typedef struct WebSocketInput {
    int frames; /* how many began in it, control frames and fragments included */
    size_t size, taken;
    /* Each message follows its size in two bytes. The first may have begun in an earlier read. */
    uint8_t bytes[2 + WEBSOCKET_MESSAGE_MAX_BYTES + WEBSOCKET_READ_BYTES];
} WebSocketInput;

typedef enum WebSocketEnd { WEBSOCKET_SERVER, WEBSOCKET_CLIENT } WebSocketEnd;

typedef struct WebSocket WebSocket;

/* The caller keeps the socket, and closes it. NULL if there is no memory. */
WebSocket *websocket_create(evutil_socket_t socket, WebSocketEnd end);
/* Sends what is waiting and a close frame, if the socket takes them at once, and frees it. */
void websocket_close(WebSocket *websocket);

/* Reads the socket once. False if the other end has closed or broken the protocol, in which case
 * `input` still holds what came before that. */
bool websocket_read(WebSocket *websocket, WebSocketInput *input);
/* The datagram's bytes stay in `input`. */
bool websocket_next_datagram(WebSocketInput *input, Datagram *datagram);

/* Adds a datagram to those that the next flush sends. */
void websocket_queue(WebSocket *websocket, Datagram datagram);
bool websocket_has_output(const WebSocket *websocket);
/* False if some is left, to flush again when the socket can be written. */
bool websocket_flush(WebSocket *websocket);
