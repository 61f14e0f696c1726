/* A page has one route: the WebSocket of the server that it came from. Each of its messages is one
 * datagram, after a byte that gives its kind. */
#include "client/online/routes.h"

#include "client/web/browser.h"

#include <stdlib.h>
#include <string.h>

/* With this much still unsent, an input would be stale by the time it left. */
enum { BACKLOG_LIMIT_BYTES = 2048 };

/* Time for page/sockets.js to replace a socket that hangs, more than once. */
static const Micros PATIENCE_US = 10 * SECOND;

typedef struct WebSocketTransport {
    ClientTransport transport;
    BrowserSocket socket;
    uint8_t message[1 + DATAGRAM_MAX_BYTES];
} WebSocketTransport;

static bool receive(ClientTransport *transport, Datagram *datagram, Micros now) {
    (void)now;
    WebSocketTransport *self = (WebSocketTransport *)transport;
    const SocketState state = browser_socket_state(self->socket);
    transport->blocked_by_proxy = state != SOCKET_OPEN && browser_socket_is_blocked();
    size_t size = 0;
    while ((size = browser_socket_receive(self->socket, self->message, sizeof self->message)) > 0) {
        if (size > 1 && self->message[0] <= DATAGRAM_SEALED) {
            transport->state = TRANSPORT_CONNECTED;
            *datagram = (Datagram){self->message[0], self->message + 1, size - 1};
            return true;
        }
    }
    transport->state = state == SOCKET_CONNECTING ? TRANSPORT_DIALLING
                       : state == SOCKET_OPEN     ? TRANSPORT_CONNECTED
                                                  : TRANSPORT_CLOSED;
    return false;
}

static void send_datagram(ClientTransport *transport, Datagram datagram) {
    const BrowserSocket socket = ((WebSocketTransport *)transport)->socket;
    if (browser_socket_state(socket) == SOCKET_OPEN &&
        browser_socket_backlog(socket) < BACKLOG_LIMIT_BYTES) {
        uint8_t message[1 + DATAGRAM_MAX_BYTES] = {(uint8_t)datagram.kind};
        memcpy(message + 1, datagram.bytes, datagram.size);
        browser_socket_send(socket, message, 1 + datagram.size);
    }
}

static void close_transport(ClientTransport *transport) {
    browser_socket_close(((WebSocketTransport *)transport)->socket);
    free(transport);
}

static ClientTransport *dial(void *context, const Invite *server, NetAddress address, Micros now) {
    (void)context, (void)server, (void)address, (void)now;
    WebSocketTransport *self = malloc(sizeof *self);
    if (self == NULL) {
        return NULL;
    }
    self->transport =
        (ClientTransport){.receive = receive, .send = send_datagram, .close = close_transport};
    self->socket = browser_socket_open();
    return &self->transport;
}

void routes_update(Routes *routes, const Invite *server, bool may_be_hosted, Micros unanswered_us,
                   Micros now) {
    (void)server, (void)may_be_hosted, (void)unanswered_us, (void)now;
    routes->state = ROUTES_FOUND;
    routes->patience_us = PATIENCE_US;
    routes->each[0].via.dial = dial;
}

void routes_rest(Routes *routes) {
    (void)routes;
}
