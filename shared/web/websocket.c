#include "shared/web/websocket.h"

#include "shared/net/bytes.h"
#include "shared/net/secrets.h"
#include "shared/web/tcp.h"

#include <sha1.h>
#include <sodium.h>
#include <wslay/wslay.h>

enum { KEY_BYTES = 16, FRAME_HEADER_MAX_BYTES = 8, SIZE_BYTES = 2 };

struct WebSocket {
    evutil_socket_t socket;
    wslay_event_context_ptr framing;

    WebSocketInput *input; /* during websocket_read */
    bool may_read, broken;

    bool stalled;     /* the last flush left output behind */
    size_t committed; /* the start of `output`, which must be sent since part of its frame was */
    size_t size;
    uint8_t output[WEBSOCKET_OUTPUT_BYTES];
};

void websocket_make_key(char key[WEBSOCKET_KEY_SIZE]) {
    uint8_t bytes[KEY_BYTES];
    secure_random(bytes, sizeof bytes);
    sodium_bin2base64(key, WEBSOCKET_KEY_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_ORIGINAL);
}

bool websocket_accept_key(const char *key, char accept[WEBSOCKET_ACCEPT_SIZE]) {
    static const uint8_t SUFFIX[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"; /* from RFC 6455 */
    if (strlen(key) != WEBSOCKET_KEY_SIZE - 1) {
        return false;
    }
    SHA1_CTX sha1;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1Init(&sha1);
    SHA1Update(&sha1, (const uint8_t *)key, WEBSOCKET_KEY_SIZE - 1);
    SHA1Update(&sha1, SUFFIX, sizeof SUFFIX - 1);
    SHA1Final(digest, &sha1);
    sodium_bin2base64(accept, WEBSOCKET_ACCEPT_SIZE, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}

void websocket_tune_socket(evutil_socket_t socket) {
    tcp_set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    tcp_limit_unsent(socket, 1);
}

/* wslay asks until it is told to wait. Only its first call reads the socket, which saves a system
 * call for each message, and keeps one fast sender from holding the thread. */
static ssize_t read_socket(wslay_event_context_ptr framing, uint8_t *bytes, size_t size, int flags,
                           void *context) {
    (void)flags;
    WebSocket *websocket = context;
    if (websocket->may_read) {
        websocket->may_read = false;
        const ssize_t got = tcp_receive(websocket->socket, bytes,
                                        size < WEBSOCKET_READ_BYTES ? size : WEBSOCKET_READ_BYTES);
        if (got > 0) {
            return got;
        }
        websocket->broken |= got == TCP_CLOSED;
    }
    wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t append_output(wslay_event_context_ptr framing, const uint8_t *bytes, size_t size,
                             int flags, void *context) {
    (void)flags;
    WebSocket *websocket = context;
    if (size > sizeof websocket->output - websocket->size) {
        /* Datagrams check for room first, so these are answers to a flood of pings. */
        wslay_event_set_error(framing, WSLAY_ERR_CALLBACK_FAILURE);
        return -1;
    }
    memcpy(websocket->output + websocket->size, bytes, size);
    websocket->size += size;
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr framing, uint8_t *mask, size_t size, void *context) {
    (void)framing, (void)context;
    secure_random(mask, size);
    return 0;
}

static void count_frame(wslay_event_context_ptr framing,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
    (void)framing, (void)frame;
    ((WebSocket *)context)->input->frames++;
}

static void take_message(wslay_event_context_ptr framing,
                         const struct wslay_event_on_msg_recv_arg *message, void *context) {
    WebSocketInput *input = ((WebSocket *)context)->input;
    if (wslay_is_ctrl_frame(message->opcode)) {
        return;
    }
    if (message->opcode != WSLAY_BINARY_FRAME || message->msg_length < 2 ||
        message->msg[0] > DATAGRAM_SEALED ||
        SIZE_BYTES + message->msg_length > sizeof input->bytes - input->size) {
        wslay_event_queue_close(framing, WSLAY_CODE_UNSUPPORTED_DATA, NULL, 0);
        wslay_event_shutdown_read(framing);
        return;
    }
    bytes_put(input->bytes + input->size, SIZE_BYTES, message->msg_length);
    memcpy(input->bytes + input->size + SIZE_BYTES, message->msg, message->msg_length);
    input->size += SIZE_BYTES + message->msg_length;
}

WebSocket *websocket_create(evutil_socket_t socket, WebSocketEnd end) {
    static const struct wslay_event_callbacks CALLBACKS = {
        .recv_callback = read_socket,
        .send_callback = append_output,
        .genmask_callback = make_mask,
        .on_frame_recv_start_callback = count_frame,
        .on_msg_recv_callback = take_message,
    };
    WebSocket *websocket = calloc(1, sizeof *websocket);
    if (websocket == NULL || (end == WEBSOCKET_SERVER ? wslay_event_context_server_init
                                                      : wslay_event_context_client_init)(
                                 &websocket->framing, &CALLBACKS, websocket) != 0) {
        free(websocket);
        return NULL;
    }
    websocket->socket = socket;
    wslay_event_config_set_max_recv_msg_length(websocket->framing, WEBSOCKET_MESSAGE_MAX_BYTES);
    return websocket;
}

static void frame_queued(WebSocket *websocket) {
    websocket->broken |= wslay_event_send(websocket->framing) != 0;
}

void websocket_close(WebSocket *websocket) {
    wslay_event_queue_close(websocket->framing, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    frame_queued(websocket);
    websocket_flush(websocket);
    wslay_event_context_free(websocket->framing);
    free(websocket);
}

bool websocket_read(WebSocket *websocket, WebSocketInput *input) {
    input->frames = 0;
    input->size = input->taken = 0;
    websocket->input = input;
    websocket->may_read = true;
    websocket->broken |= wslay_event_recv(websocket->framing) != 0;
    frame_queued(websocket); /* the answers to pings, and to a close */
    return !websocket->broken && wslay_event_want_read(websocket->framing);
}

bool websocket_next_datagram(WebSocketInput *input, Datagram *datagram) {
    if (input->taken == input->size) {
        return false;
    }
    const uint8_t *message = input->bytes + input->taken + SIZE_BYTES;
    const size_t size = bytes_get(message - SIZE_BYTES, SIZE_BYTES);
    input->taken += SIZE_BYTES + size;
    *datagram = (Datagram){(DatagramKind)message[0], message + 1, size - 1};
    return true;
}

static bool has_room(const WebSocket *websocket, size_t message_size) {
    return websocket->size + FRAME_HEADER_MAX_BYTES + message_size <= sizeof websocket->output;
}

void websocket_queue(WebSocket *websocket, Datagram datagram) {
    uint8_t message[WEBSOCKET_MESSAGE_MAX_BYTES] = {(uint8_t)datagram.kind};
    const size_t size = 1 + datagram.size;
    memcpy(message + 1, datagram.bytes, datagram.size);
    if (!has_room(websocket, size)) {
        websocket_flush(websocket);
    }
    if (websocket->stalled) {
        websocket->stalled = false;
        websocket->size = websocket->committed;
    }
    if (has_room(websocket, size)) {
        wslay_event_queue_msg(websocket->framing,
                              &(struct wslay_event_msg){WSLAY_BINARY_FRAME, message, size});
        frame_queued(websocket);
    }
}

bool websocket_has_output(const WebSocket *websocket) {
    return websocket->size > 0;
}

bool websocket_flush(WebSocket *websocket) {
    const ssize_t sent =
        websocket->size == 0 ? 0 : tcp_send(websocket->socket, websocket->output, websocket->size);
    if (sent == TCP_CLOSED) {
        /* The next read finds the end, after whatever the other side said before it. */
        websocket->size = websocket->committed = 0;
    } else if (sent > 0) {
        websocket->size -= (size_t)sent;
        websocket->committed = websocket->size;
        memmove(websocket->output, websocket->output + sent, websocket->size);
    }
    websocket->stalled = websocket->size > 0;
    return !websocket->stalled;
}
