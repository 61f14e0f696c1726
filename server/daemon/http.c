#include "server/daemon/http.h"

#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>

enum {
    IDLE_SECONDS = 5,
    REQUEST_BYTES = 8192,
    MAX_CONNECTIONS = 256,
    /* evhttp does not count its connections, but each adds a read and a timeout to the base. */
    EVENTS_PER_CONNECTION = 2,
    PAUSE_US = 250000,
};

struct Http {
    struct evhttp *server;
    struct evconnlistener *listener; /* owned by `server` */
    HttpPage *page;
    void *context;
};

static bool is_crowded(struct event_base *base) {
    return event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED) >=
           MAX_CONNECTIONS * EVENTS_PER_CONNECTION;
}

static void resume(evutil_socket_t unused, short what, void *listener);

/* Also for a failed accept, which libevent would retry at once and for ever. */
static void pause_accepting(struct evconnlistener *listener, void *unused) {
    (void)unused;
    if (event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume, listener,
                        &(struct timeval){.tv_usec = PAUSE_US}) == 0) {
        evconnlistener_disable(listener);
    }
}

static void resume(evutil_socket_t unused, short what, void *listener) {
    (void)unused, (void)what;
    evconnlistener_enable(listener);
    if (is_crowded(evconnlistener_get_base(listener))) {
        pause_accepting(listener, NULL);
    }
}

/* evhttp's own limits leave out a chunk's size line, and what arrives while it replies. */
static void limit_input(struct evbuffer *input, const struct evbuffer_cb_info *change,
                        void *connection) {
    if (change->n_added > 0 && evbuffer_get_length(input) > 2 * (size_t)REQUEST_BYTES) {
        bufferevent_trigger_event(connection, BEV_EVENT_READING | BEV_EVENT_EOF,
                                  BEV_TRIG_DEFER_CALLBACKS);
    }
}

static struct bufferevent *new_connection(struct event_base *base, void *context) {
    const Http *http = context;
    if (is_crowded(base)) {
        pause_accepting(http->listener, NULL);
    }
    struct bufferevent *connection = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    if (connection != NULL) {
        evbuffer_add_cb(bufferevent_get_input(connection), limit_input, connection);
    }
    return connection;
}

static void answer(struct evhttp_request *request, void *context) {
    const Http *http = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    const int status = http->page(http->context, path == NULL ? "" : path, body);
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        evbuffer_drain(body, evbuffer_get_length(body)); /* evhttp would send it */
    }
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    evhttp_add_header(headers, "Connection", "close");
    evhttp_send_reply(request, status, NULL, NULL);
}

/* evhttp_bind_socket would ask the resolver, which can refuse 127.0.0.1 on an IPv6 network. */
static bool listen_on(Http *http, struct event_base *base, NetAddress address) {
    struct sockaddr_storage own;
    const int size = (int)address_to_socket(address, &own);
    http->listener =
        evconnlistener_new_bind(base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_REUSEABLE,
                                MAX_CONNECTIONS, (const struct sockaddr *)&own, size);
    return http->listener != NULL && evhttp_bind_listener(http->server, http->listener) != NULL;
}

Http *http_open(struct event_base *base, NetAddress address, HttpPage *page, void *context,
                const char **problem) {
    Http *http = calloc(1, sizeof *http);
    if (http != NULL) {
        *http = (Http){.server = evhttp_new(base), .page = page, .context = context};
    }
    if (http == NULL || http->server == NULL || !listen_on(http, base, address)) {
        *problem = evutil_socket_error_to_string(EVUTIL_SOCKET_ERROR());
        http_close(http);
        return NULL;
    }
    evconnlistener_set_error_cb(http->listener, pause_accepting);
    evhttp_set_bevcb(http->server, new_connection, http);
    evhttp_set_gencb(http->server, answer, http);
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_timeout(http->server, IDLE_SECONDS);
    evhttp_set_max_headers_size(http->server, REQUEST_BYTES);
    evhttp_set_max_body_size(http->server, 0);
    return http;
}

void http_close(Http *http) {
    if (http != NULL && http->server != NULL) {
        evhttp_free(http->server);
    }
    free(http);
}
