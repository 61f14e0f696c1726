/* Any bytes, cut into any pieces, give either end of a WebSocket only datagrams of a valid size. */
#include "shared/web/tcp.h"
#include "shared/web/websocket.h"
#include "tests/fuzz/fuzz.h"

static bool read_and_echo(WebSocket *websocket) {
    WebSocketInput input;
    const bool open = websocket_read(websocket, &input);
    for (Datagram datagram; websocket_next_datagram(&input, &datagram);) {
        REQUIRE(datagram.size >= 1 && datagram.size <= DATAGRAM_MAX_BYTES);
        REQUIRE(datagram.kind == DATAGRAM_HANDSHAKE || datagram.kind == DATAGRAM_SEALED);
        websocket_queue(websocket, datagram);
    }
    websocket_flush(websocket);
    return open;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Choices choices = {data, size};
    evutil_socket_t pair[2];
    REQUIRE(tcp_make_pair(pair));
    tcp_set_option(pair[0], SOL_SOCKET, SO_SNDBUF, 1); /* nothing reads it, so it soon stalls */
    WebSocket *websocket = websocket_create(pair[0], (WebSocketEnd)choose(&choices, 2));
    const size_t piece = 1 + 4 * (size_t)choose_byte(&choices);
    for (size_t at = 0; at < choices.left; at += piece) {
        tcp_send(pair[1], choices.data + at, piece < choices.left - at ? piece : choices.left - at);
        if (!read_and_echo(websocket)) {
            break;
        }
    }
    websocket_close(websocket);
    tcp_close(pair[0]);
    tcp_close(pair[1]);
    return 0;
}
