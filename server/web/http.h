/* An HTTP server on libevent's evhttp, whose clients, however slow or many, hold a bounded amount
 * of memory and of sockets. One thread, the one that runs its event base, may use it.
 *
 * A request has 5 s to arrive, and a reply 2 minutes to be read. When there are too many
 * connections, the address that has the most loses its oldest. */
#pragma once

#include "shared/net/address.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

enum { HTTP_SWITCHING_PROTOCOLS = 101, HTTP_FORBIDDEN = 403, HTTP_UPGRADE_REQUIRED = 426 };

typedef struct HttpConnection HttpConnection;

/* A GET or a HEAD. The handler passes it to http_reply or http_detach before it returns. */
typedef struct HttpRequest {
    struct evhttp_request *parsed;
    HttpConnection *connection;
    Ip peer;
    const char *path; /* without the query */
    struct evkeyvalq *headers;
    struct evkeyvalq *reply_headers;
    struct evbuffer *reply_body;
} HttpRequest;

/* Which IPv6 peers a server on all addresses takes. LOCAL means this machine's own network. */
typedef enum HttpIpv6 { HTTP_IPV6_NONE, HTTP_IPV6_LOCAL, HTTP_IPV6_ALL } HttpIpv6;

typedef struct HttpOptions {
    void *context;
    void (*handle)(void *context, const HttpRequest *request);
    NetAddress address;
    HttpIpv6 ipv6;
    int max_connections; /* not counting detached ones */
} HttpOptions;

typedef struct Http Http;

/* On failure it returns NULL, and sets `problem` to the system's words for the cause. */
Http *http_open(struct event_base *base, const HttpOptions *options, const char **problem);
/* Closes every connection, detached ones included. NULL is allowed. */
void http_close(Http *http);

void http_reply(const HttpRequest *request, int status, const char *content_type);
/* Replies with one line of plain text. */
void http_reply_text(const HttpRequest *request, int status, const char *text);

/* Stops speaking HTTP on the request's connection, and lends its socket to the caller, for use on
 * any thread. */
evutil_socket_t http_detach(const HttpRequest *request);
/* Takes the socket back, and closes it once the peer has had time to read what was sent. */
void http_release(HttpConnection *connection);
