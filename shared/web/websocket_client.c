#include "shared/web/websocket_client.h"

#include "shared/web/tcp.h"
#include "shared/web/websocket.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { HEAD_SIZE = 4096, READS_PER_FRAME = 16 };

typedef struct Client {
    ClientTransport transport;
    evutil_socket_t socket;
    char accept[WEBSOCKET_ACCEPT_SIZE];
    bool requested;
    size_t head_size;
    char head[HEAD_SIZE]; /* of the request, and then of the response */

    WebSocket *websocket;
    bool ended; /* once `input` has been handed over */
    int reads;  /* since receive last returned false */
    WebSocketInput input;
} Client;

static void write_request(Client *client, const Invite *server) {
    char key[WEBSOCKET_KEY_SIZE];
    char authority[AUTHORITY_SIZE];
    websocket_make_key(key);
    websocket_accept_key(key, client->accept);
    authority_format(server->host, server->port, HTTP_PORT, authority);
    client->head_size = (size_t)snprintf(
        client->head, sizeof client->head,
        "GET /%s" WEBSOCKET_PATH " HTTP/1.1\r\nHost: %s\r\nUser-Agent: pong/" PONG_VERSION "\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
        server->path, authority, key);
}

/* A new socket takes so short a request whole, as soon as it is connected. */
static TransportState send_request(Client *client) {
    const ssize_t sent = tcp_send(client->socket, client->head, client->head_size);
    if (sent == 0) {
        return TRANSPORT_DIALLING;
    }
    client->requested = sent == (ssize_t)client->head_size;
    client->head_size = 0;
    return client->requested ? TRANSPORT_DIALLING : TRANSPORT_CLOSED;
}

static bool is_accepted(const Client *client) {
    static const char STATUS[] = "HTTP/1.1 101", HEADER[] = "\r\nSec-WebSocket-Accept:";
    if (strncmp(client->head, STATUS, strlen(STATUS)) != 0) {
        return false;
    }
    for (const char *line = client->head; (line = strchr(line + 1, '\r')) != NULL;) {
        if (strncasecmp(line, HEADER, strlen(HEADER)) == 0) {
            const char *value = line + strlen(HEADER);
            value += strspn(value, " \t");
            return strncmp(value, client->accept, strlen(client->accept)) == 0;
        }
    }
    return false;
}

/* Takes a byte at a time, so that any frames after the response stay in the socket. */
static TransportState read_response(Client *client) {
    static const char END[] = "\r\n\r\n";
    while (client->head_size < sizeof client->head - 1) {
        const ssize_t got = tcp_receive(client->socket, client->head + client->head_size, 1);
        if (got <= 0) {
            return got == 0 ? TRANSPORT_DIALLING : TRANSPORT_CLOSED;
        }
        client->head[++client->head_size] = '\0';
        if (client->head_size >= strlen(END) &&
            strcmp(client->head + client->head_size - strlen(END), END) == 0) {
            if (is_accepted(client)) {
                client->websocket = websocket_create(client->socket, WEBSOCKET_CLIENT);
            }
            break;
        }
    }
    return client->websocket != NULL ? TRANSPORT_CONNECTED : TRANSPORT_CLOSED;
}

static bool receive(ClientTransport *transport, Datagram *datagram, Micros now) {
    (void)now;
    Client *client = (Client *)transport;
    if (transport->state == TRANSPORT_DIALLING) {
        transport->state = client->requested ? read_response(client) : send_request(client);
    }
    while (transport->state == TRANSPORT_CONNECTED) {
        if (websocket_next_datagram(&client->input, datagram)) {
            return true;
        }
        if (client->ended) {
            transport->state = TRANSPORT_CLOSED;
        } else if (client->reads > 0 &&
                   (client->input.frames == 0 || client->reads == READS_PER_FRAME)) {
            websocket_flush(client->websocket);
            break;
        } else {
            client->reads++;
            client->ended = !websocket_read(client->websocket, &client->input);
        }
    }
    client->reads = 0;
    return false;
}

static void send_datagram(ClientTransport *transport, Datagram datagram) {
    WebSocket *websocket = ((Client *)transport)->websocket;
    websocket_queue(websocket, datagram);
    websocket_flush(websocket);
}

static void close_client(ClientTransport *transport) {
    Client *client = (Client *)transport;
    if (client->websocket != NULL) {
        /* Closing a socket with unread input resets it, and discards what it has yet to send. */
        websocket_read(client->websocket, &client->input);
        websocket_close(client->websocket);
    }
    tcp_close(client->socket);
    free(client);
}

static ClientTransport *dial(void *context, const Invite *server, NetAddress address, Micros now) {
    (void)context, (void)now;
    Client *client = calloc(1, sizeof *client);
    if (client == NULL) {
        return NULL;
    }
    client->socket = tcp_connect(address);
    client->transport = (ClientTransport){
        .state = client->socket == -1 ? TRANSPORT_CLOSED : TRANSPORT_DIALLING,
        .address = address,
        .receive = receive,
        .send = send_datagram,
        .close = close_client,
    };
    if (client->socket != -1) {
        websocket_tune_socket(client->socket);
        write_request(client, server);
    }
    return &client->transport;
}

TransportDialler websocket_dialler(void) {
    return (TransportDialler){.dial = dial};
}
