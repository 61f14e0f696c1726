#include "server/web/http.h"

#include "shared/base/address_limit.h"
#include "shared/net/secrets.h"
#include "shared/web/tcp.h"

#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    REQUEST_SECONDS = 5,
    REPLY_SECONDS = 120,
    LINGER_SECONDS = 2,
    /* evhttp's own limit leaves out a chunk's size line, what arrives while it replies, and the
     * hundred bytes that it allocates for each line. */
    REQUEST_BYTES = 24576,
    REQUEST_LINES = 100,
    /* Of a request that is too large, this much is read and dropped while the refusal arrives. */
    REFUSED_BYTES = 8 * REQUEST_BYTES,
    /* Otherwise the kernel would hold a copy of a whole file for each slow reader. */
    UNSENT_BYTES = 32768,
    BACKLOG = 4096,
    ACCEPTS_AT_ONCE = 16,
    ACCEPT_RETRY_US = 250000,
    ADDRESS_BUCKETS = 1024,
};

enum { IPV4, IPV6, FAMILY_COUNT };

typedef struct ConnectionList {
    HttpConnection *first, *last;
    int count;
} ConnectionList;

/* evhttp tells of a connection only when a request arrives on it. Until then, it is known by the
 * bufferevent that was made for it here, which a second reference keeps alive. */
struct HttpConnection {
    Http *http;
    ConnectionList *list;
    HttpConnection *previous, *next;
    struct bufferevent *stream;
    struct evhttp_connection *evhttp; /* NULL before the first request, and once evhttp is done */
    struct event *deadline;
    Ip peer;
    int *neighbours; /* how many open connections share its address; NULL until that is known */
    size_t request_bytes;
    int request_lines;
    bool closing; /* nothing more is sent, and what arrives is dropped */
};

struct Http {
    HttpOptions options;
    struct event_base *base;
    struct evhttp *server;
    struct evconnlistener *listeners[FAMILY_COUNT]; /* owned by `server` */
    struct event *on_accepted;
    ConnectionList accepted, open, detached; /* `open` has the longest unused first */
    uint64_t address_key;
    int per_address[ADDRESS_BUCKETS];
};

/* `to` may be NULL. */
static void move_to_list(HttpConnection *connection, ConnectionList *to) {
    ConnectionList *from = connection->list;
    const ConnectionList *open = &connection->http->open;
    if (from != NULL) {
        *(connection->previous ? &connection->previous->next : &from->first) = connection->next;
        *(connection->next ? &connection->next->previous : &from->last) = connection->previous;
        from->count--;
    }
    if (to != NULL) {
        connection->previous = to->last;
        connection->next = NULL;
        *(to->last ? &to->last->next : &to->first) = connection;
        to->last = connection;
        to->count++;
    }
    if (connection->neighbours != NULL) {
        *connection->neighbours += (to == open) - (from == open);
    }
    connection->list = to;
}

static void set_deadline(HttpConnection *connection, int seconds) {
    evtimer_add(connection->deadline, &(struct timeval){.tv_sec = seconds});
}

/* evhttp has no way to answer a request that it has not finished reading. A browser that got no
 * answer would show an empty page, where this tells its user what to do. */
static void refuse_as_too_large(HttpConnection *connection) {
    static const char REPLY[] =
        "HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\n"
        "Content-Type: text/plain\r\nContent-Length: 68\r\n\r\n"
        "The request is too large. Clear this site's cookies, and try again.\n";
    connection->closing = true;
    tcp_send(bufferevent_getfd(connection->stream), REPLY, strlen(REPLY));
    set_deadline(connection, LINGER_SECONDS);
}

static void limit_request(struct evbuffer *input, const struct evbuffer_cb_info *change,
                          void *context) {
    HttpConnection *connection = context;
    struct evbuffer_ptr at;
    if (change->n_added == 0 ||
        evbuffer_ptr_set(input, &at, change->orig_size, EVBUFFER_PTR_SET) != 0) {
        return;
    }
    connection->request_bytes += change->n_added;
    while (connection->request_lines <= REQUEST_LINES &&
           (at = evbuffer_search(input, "\n", 1, &at)).pos >= 0) {
        connection->request_lines++;
        evbuffer_ptr_set(input, &at, 1, EVBUFFER_PTR_ADD);
    }
    if (connection->request_bytes <= REQUEST_BYTES && connection->request_lines <= REQUEST_LINES) {
        return;
    }
    evbuffer_drain(input, evbuffer_get_length(input));
    if (connection->request_bytes > REFUSED_BYTES) {
        event_active(connection->deadline, EV_TIMEOUT, 0);
    } else if (!connection->closing) {
        refuse_as_too_large(connection);
    }
}

static void close_connection(HttpConnection *connection) {
    evbuffer_remove_cb(bufferevent_get_input(connection->stream), limit_request, connection);
    if (connection->evhttp != NULL) {
        evhttp_connection_free(connection->evhttp);
    } else {
        bufferevent_trigger_event(connection->stream, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
    }
    bufferevent_decref(connection->stream);
    event_free(connection->deadline);
    move_to_list(connection, NULL);
    free(connection);
}

static void on_deadline(evutil_socket_t unused, short what, void *connection) {
    (void)unused, (void)what;
    close_connection(connection);
}

static void set_accepting(Http *http, bool accepting) {
    for (int i = 0; i < FAMILY_COUNT && http->listeners[i] != NULL; i++) {
        (accepting ? evconnlistener_enable : evconnlistener_disable)(http->listeners[i]);
    }
}

static void resume_accepting(evutil_socket_t unused, short what, void *listener) {
    (void)unused, (void)what;
    evconnlistener_enable(listener);
}

/* libevent would retry a failed accept at once, and for ever. */
static void pause_accepting(struct evconnlistener *listener, void *unused) {
    (void)unused;
    if (event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume_accepting,
                        listener, &(struct timeval){.tv_usec = ACCEPT_RETRY_US}) == 0) {
        evconnlistener_disable(listener);
    }
}

/* evhttp gives the stream its socket after this returns, so open_accepted does the rest. */
static struct bufferevent *make_stream(struct event_base *base, void *context) {
    Http *http = context;
    HttpConnection *connection = calloc(1, sizeof *connection);
    if (connection == NULL ||
        (connection->deadline = evtimer_new(base, on_deadline, connection)) == NULL) {
        free(connection);
        return NULL;
    }
    connection->http = http;
    connection->stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    if (connection->stream == NULL) {
        event_free(connection->deadline);
        free(connection);
        return NULL;
    }
    bufferevent_incref(connection->stream);
    evbuffer_add_cb(bufferevent_get_input(connection->stream), limit_request, connection);
    move_to_list(connection, &http->accepted);
    event_active(http->on_accepted, EV_TIMEOUT, 0);
    set_accepting(http, http->accepted.count < ACCEPTS_AT_ONCE);
    return connection->stream;
}

static void keep_within_limit(Http *http) {
    HttpConnection *victim = http->open.first;
    if (victim != NULL && http->open.count > http->options.max_connections) {
        for (HttpConnection *other = victim; other != NULL; other = other->next) {
            victim = *other->neighbours > *victim->neighbours ? other : victim;
        }
        close_connection(victim);
    }
}

/* False if the peer has gone already, or may not connect. */
static bool identify_peer(HttpConnection *connection) {
    const SocketHandle socket = (SocketHandle)bufferevent_getfd(connection->stream);
    struct sockaddr_storage peer;
    struct sockaddr_storage own;
    if (getpeername(socket, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) != 0 ||
        getsockname(socket, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0) {
        return false;
    }
    const Ip ip = connection->peer = address_from_socket((struct sockaddr *)&peer).ip;
    const IpRange network =
        scope_range(address_from_socket((struct sockaddr *)&own).ip, SCOPE_SUBSCRIBER);
    return connection->http->options.ipv6 != HTTP_IPV6_LOCAL || ip_is_v4(ip) ||
           ip_in_range(ip, network);
}

static void open_accepted(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    Http *http = context;
    for (HttpConnection *next = http->accepted.first, *connection; (connection = next) != NULL;) {
        next = connection->next;
        if (identify_peer(connection)) {
            const uint32_t hash = scope_hash(connection->peer, SCOPE_SITE, http->address_key);
            connection->neighbours = &http->per_address[hash % ADDRESS_BUCKETS];
            move_to_list(connection, &http->open);
            set_deadline(connection, REQUEST_SECONDS);
            keep_within_limit(http);
        } else {
            close_connection(connection);
        }
    }
    set_accepting(http, true);
}

static void on_evhttp_done(struct evhttp_connection *evhttp, void *context) {
    (void)evhttp;
    HttpConnection *connection = context;
    connection->evhttp = NULL;
    set_deadline(connection, 0);
}

static void on_reply_sent(struct evhttp_request *request, void *connection) {
    (void)request;
    set_deadline(connection, REQUEST_SECONDS);
}

static void take_request(struct evhttp_request *parsed, void *context) {
    Http *http = context;
    struct evhttp_connection *evhttp = evhttp_request_get_connection(parsed);
    struct bufferevent *stream = evhttp_connection_get_bufferevent(evhttp);
    HttpConnection *connection = http->open.last;
    while (connection != NULL && connection->stream != stream) {
        connection = connection->previous;
    }
    if (connection == NULL) { /* make_stream had no memory */
        evhttp_send_error(parsed, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    connection->evhttp = evhttp;
    connection->request_bytes = 0;
    connection->request_lines = 0;
    evhttp_connection_set_closecb(evhttp, on_evhttp_done, connection);
    move_to_list(connection, &http->open);
    set_deadline(connection, REPLY_SECONDS);

    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(parsed));
    const HttpRequest request = {.parsed = parsed,
                                 .connection = connection,
                                 .peer = connection->peer,
                                 .path = path == NULL ? "" : path,
                                 .headers = evhttp_request_get_input_headers(parsed),
                                 .reply_headers = evhttp_request_get_output_headers(parsed),
                                 .reply_body = evhttp_request_get_output_buffer(parsed)};
    /* evhttp would read a GET's body as the next request, which a proxy has not seen as one. */
    const char *length = evhttp_find_header(request.headers, "Content-Length");
    if ((length != NULL && strcmp(length, "0") != 0) ||
        evhttp_find_header(request.headers, "Transfer-Encoding") != NULL) {
        evhttp_send_error(parsed, HTTP_BADREQUEST, NULL);
        return;
    }
    /* Input that is waiting already would escape the next request's limits. */
    if (evbuffer_get_length(bufferevent_get_input(stream)) > 0) {
        evhttp_add_header(request.reply_headers, "Connection", "close");
    }
    http->options.handle(http->options.context, &request);
}

void http_reply(const HttpRequest *request, int status, const char *content_type) {
    const size_t size = evbuffer_get_length(request->reply_body);
    if (evhttp_request_get_command(request->parsed) == EVHTTP_REQ_HEAD) {
        char length[24];
        snprintf(length, sizeof length, "%lu", (unsigned long)size);
        evhttp_add_header(request->reply_headers, "Content-Length", length);
        evbuffer_drain(request->reply_body, size); /* evhttp would send it */
    }
    evhttp_add_header(request->reply_headers, "Content-Type", content_type);
    evhttp_add_header(request->reply_headers, "X-Content-Type-Options", "nosniff");
    evhttp_request_set_on_complete_cb(request->parsed, on_reply_sent, request->connection);
    evhttp_send_reply(request->parsed, status,
                      status == HTTP_UPGRADE_REQUIRED ? "Upgrade Required" : NULL, NULL);
}

void http_reply_text(const HttpRequest *request, int status, const char *text) {
    evbuffer_add_printf(request->reply_body, "%s\n", text);
    http_reply(request, status, "text/plain; charset=utf-8");
}

/* The request is left unanswered, so evhttp neither reads nor writes. It cannot be made to let go,
 * since it shuts a socket down when it frees the connection. */
evutil_socket_t http_detach(const HttpRequest *request) {
    HttpConnection *connection = request->connection;
    bufferevent_disable(connection->stream, EV_READ | EV_WRITE);
    evtimer_del(connection->deadline);
    evhttp_clear_headers(request->headers);
    move_to_list(connection, &connection->http->detached);
    return bufferevent_getfd(connection->stream);
}

static void on_peer_closed(struct bufferevent *stream, short what, void *connection) {
    (void)stream, (void)what;
    set_deadline(connection, 0);
}

/* Closing a socket with unread input resets it, so input is read until the peer closes too. */
void http_release(HttpConnection *connection) {
    connection->closing = true;
    evhttp_connection_free(connection->evhttp);
    bufferevent_setcb(connection->stream, NULL, NULL, on_peer_closed, connection);
    bufferevent_enable(connection->stream, EV_READ);
    set_deadline(connection, LINGER_SECONDS);
    move_to_list(connection, &connection->http->open);
    keep_within_limit(connection->http);
}

/* evhttp_bind_socket would ask the resolver, which can refuse 127.0.0.1 on an IPv6 network. */
static struct evconnlistener *listen_on(Http *http, const struct sockaddr *address, size_t size) {
    const evutil_socket_t made = (evutil_socket_t)socket(address->sa_family, SOCK_STREAM, 0);
    if (made == -1) {
        return NULL;
    }
    evutil_make_socket_nonblocking(made);
    evutil_make_socket_closeonexec(made);
    evutil_make_listen_socket_reuseable(made);
    tcp_set_option(made, IPPROTO_TCP, TCP_NODELAY, 1);
    tcp_limit_unsent(made, UNSENT_BYTES);
    if (address->sa_family == AF_INET6) {
        tcp_set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 1);
    }
    struct evconnlistener *listener =
        bind((SocketHandle)made, address, (socklen_t)size) != 0
            ? NULL
            : evconnlistener_new(http->base, NULL, NULL,
                                 LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, BACKLOG, made);
    if (listener == NULL) {
        const int error = EVUTIL_SOCKET_ERROR();
        evutil_closesocket(made);
        EVUTIL_SET_SOCKET_ERROR(error);
        return NULL;
    }
    evconnlistener_set_error_cb(listener, pause_accepting);
    evhttp_bind_listener(http->server, listener);
    return listener;
}

/* A machine without IPv6 is served on IPv4 alone. */
static bool listen_on_all(Http *http) {
    const NetAddress address = http->options.address;
    struct sockaddr_storage own;
    const size_t size = address_to_socket(address, &own);
    http->listeners[IPV4] = listen_on(http, (struct sockaddr *)&own, size);
    if (http->listeners[IPV4] != NULL && ip_is_any(address.ip) &&
        http->options.ipv6 != HTTP_IPV6_NONE) {
        const struct sockaddr_in6 any = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
        http->listeners[IPV6] = listen_on(http, (const struct sockaddr *)&any, sizeof any);
    }
    return http->listeners[IPV4] != NULL;
}

Http *http_open(struct event_base *base, const HttpOptions *options, const char **problem) {
    Http *http = calloc(1, sizeof *http);
    if (http != NULL) {
        http->options = *options;
        http->base = base;
        http->server = evhttp_new(base);
        http->on_accepted = evtimer_new(base, open_accepted, http);
    }
    if (http == NULL || http->server == NULL || http->on_accepted == NULL || !listen_on_all(http)) {
        *problem = evutil_socket_error_to_string(EVUTIL_SOCKET_ERROR());
        http_close(http);
        return NULL;
    }
    secure_random(&http->address_key, sizeof http->address_key);
    evhttp_set_bevcb(http->server, make_stream, http);
    evhttp_set_gencb(http->server, take_request, http);
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, REQUEST_BYTES);
    evhttp_set_max_body_size(http->server, 0);
    return http;
}

void http_close(Http *http) {
    if (http == NULL) {
        return;
    }
    ConnectionList *const lists[] = {&http->accepted, &http->open, &http->detached};
    for (size_t i = 0; i < sizeof lists / sizeof(ConnectionList *); i++) {
        for (HttpConnection *next = lists[i]->first, *connection; (connection = next) != NULL;) {
            next = connection->next;
            close_connection(connection);
        }
    }
    if (http->server != NULL) {
        evhttp_free(http->server);
    }
    if (http->on_accepted != NULL) {
        event_free(http->on_accepted);
    }
    free(http);
}
