#include "shared/web/http_client.h"

#include "shared/web/tcp.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <stdlib.h>

#define HOST "127.0.0.1"

enum { TIMEOUT_S = 5 };

struct HttpClient {
    struct event_base *base;
    struct evhttp_connection *connection;
    bool asked, answered;
    HttpAnswer answer;
};

uint16_t http_spare_port(void) {
    sockets_start();
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const SocketHandle probe = socket(AF_INET, SOCK_STREAM, 0);
    const bool found = bind(probe, (struct sockaddr *)&address, size) == 0 &&
                       getsockname(probe, (struct sockaddr *)&address, &size) == 0;
    tcp_close((evutil_socket_t)probe);
    return found ? ntohs(address.sin_port) : 0;
}

HttpClient *http_client_open(uint16_t port) {
    HttpClient *client = calloc(1, sizeof *client);
    if (client == NULL) {
        return NULL;
    }
    sockets_start();
    client->base = event_base_new();
    if (client->base != NULL) {
        client->connection = evhttp_connection_base_new(client->base, NULL, HOST, port);
    }
    if (client->connection == NULL) {
        http_client_close(client);
        return NULL;
    }
    evhttp_connection_set_timeout(client->connection, TIMEOUT_S);
    return client;
}

void http_client_close(HttpClient *client) {
    if (client == NULL) {
        return;
    }
    if (client->connection != NULL) {
        evhttp_connection_free(client->connection);
    }
    if (client->base != NULL) {
        event_base_free(client->base);
    }
    free(client);
}

static void take_answer(struct evhttp_request *request, void *context) {
    HttpClient *client = context;
    client->answered = true;
    if (request != NULL) {
        client->answer.status = evhttp_request_get_response_code(request);
        evbuffer_remove(evhttp_request_get_input_buffer(request), client->answer.body,
                        sizeof client->answer.body - 1);
    }
}

static bool send_request(HttpClient *client, const char *path) {
    struct evhttp_request *request = evhttp_request_new(take_answer, client);
    if (request == NULL) {
        return false;
    }
    evhttp_add_header(evhttp_request_get_output_headers(request), "Host", HOST);
    return evhttp_make_request(client->connection, request, EVHTTP_REQ_GET, path) == 0;
}

bool http_client_get(HttpClient *client, const char *path, HttpAnswer *answer) {
    if (!client->asked) {
        client->asked = true;
        client->answered = false;
        client->answer = (HttpAnswer){0};
        if (!send_request(client, path)) {
            client->answered = true;
        }
    }
    event_base_loop(client->base, EVLOOP_NONBLOCK);
    if (client->answered) {
        client->asked = false;
        *answer = client->answer;
    }
    return client->answered;
}
