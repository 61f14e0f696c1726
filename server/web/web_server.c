#include "server/web/web_server.h"

#include "server/web/handover.h"
#include "server/web/headers.h"
#include "server/web/websocket_transport.h"
#include "shared/base/minmax.h"
#include "shared/base/rate_limit.h"
#include "shared/os/os.h"
#include "shared/protocol/text.h"
#include "shared/web/tcp.h"
#include "shared/web/websocket.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    HTTP_CONNECTIONS = 1024,
    /* Beyond the links, so that the listener's own rules decide who is turned away. */
    SPARE_WEBSOCKETS = 64,
    /* Left for the rest of the program: its UDP sockets, state, metrics and log. */
    OTHER_FILES = 384,
};

enum { HTTP_END, PLAY_END };

/* Anyone can provoke a warning, so each kind is given at most this often. */
static const Micros WARNING_GAP_US = 600 * SECOND;

struct WebServer {
    Site site;
    pthread_mutex_t site_lock; /* held through each request, since another thread may change it */
    struct event_base *base;
    Http *http;
    evutil_socket_t ends[2];
    struct bufferevent *channel;
    int websockets, max_websockets;
    Micros upgrade_warnings, origin_warnings; /* rate_limit.h */
    bool has_thread;
    pthread_t thread;
};

static void hand_over(WebServer *web, const HttpRequest *request, const char *accept) {
    char reply[160];
    const int size = snprintf(reply, sizeof reply,
                              "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                              "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                              accept);
    const Ip client = headers_player_ip(request->headers, request->peer, &web->site.options);
    const Handover handover = {request->connection, http_detach(request), client};
    if (tcp_send(handover.socket, reply, (size_t)size) != size) {
        http_release(handover.connection);
        return;
    }
    websocket_tune_socket(handover.socket);
    web->websockets++;
    handover_send(web->channel, &handover);
}

static void warn(WebServer *web, Micros *limit, const char *text) {
    const SiteHooks *hooks = &web->site.hooks;
    if (hooks->warn != NULL && rate_limit_allows(limit, WARNING_GAP_US, 1, os_now_us())) {
        hooks->warn(hooks->context, text);
    }
}

static void upgrade(WebServer *web, const HttpRequest *request) {
    const struct evkeyvalq *headers = request->headers;
    const char *key = evhttp_find_header(headers, "Sec-WebSocket-Key");
    char accept[WEBSOCKET_ACCEPT_SIZE];
    if (!headers_list(headers, "Upgrade", "websocket") ||
        !headers_list(headers, "Connection", "upgrade") ||
        !headers_list(headers, "Sec-WebSocket-Version", "13") || key == NULL ||
        !websocket_accept_key(key, accept)) {
        warn(
            web, &web->upgrade_warnings,
            "A browser reached this server, but a proxy blocked its WebSocket. If the proxy is "
            "yours, make it pass on the Upgrade and Connection headers; in Apache, add "
            "upgrade=websocket to ProxyPass. If it is the player's, as in a school, serve the page "
            "over https on port 443.");
        evhttp_add_header(request->reply_headers, "Cache-Control", "no-store");
        evhttp_add_header(request->reply_headers, "Upgrade", "websocket");
        evhttp_add_header(request->reply_headers, "Sec-WebSocket-Version", "13");
        http_reply_text(request, HTTP_UPGRADE_REQUIRED,
                        "This is the game's WebSocket. A proxy must pass on the Upgrade and "
                        "Connection headers.");
    } else if (!headers_allow_origin(headers, request->peer, &web->site.options)) {
        warn(
            web, &web->origin_warnings,
            "A browser was refused, because its page is from another site than the one in its Host "
            "header. If a proxy of yours changes that header, set --public-url to the page's "
            "address.");
        http_reply_text(request, HTTP_FORBIDDEN,
                        "The page is from another site. Behind a proxy, set --public-url.");
    } else if (web->websockets >= web->max_websockets) {
        http_reply_text(request, HTTP_SERVUNAVAIL, "The server has too many connections.");
    } else {
        hand_over(web, request, accept);
    }
}

static void reply_with_health(const SiteHooks *hooks, const HttpRequest *request) {
    const char *problem =
        hooks->health_problem == NULL ? NULL : hooks->health_problem(hooks->context);
    evhttp_add_header(request->reply_headers, "Cache-Control", "no-store");
    if (problem == NULL) {
        http_reply_text(request, HTTP_OK, "ok");
    } else {
        http_reply_text(request, HTTP_SERVUNAVAIL, problem);
    }
}

/* Mail scanners turn the # of a link into %23, and the room then arrives as part of the path. Only
 * the characters of an invite are passed on, so the redirect cannot lead to another site. */
static void redirect_to_fragment(const HttpRequest *request, const char *fragment) {
    const size_t length = strspn(fragment, DIGITS LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ-");
    char location[INVITE_SIZE];
    snprintf(location, sizeof location, "./#%.*s", (int)length, fragment);
    evhttp_add_header(request->reply_headers, "Location", location);
    evhttp_add_header(request->reply_headers, "Cache-Control", "no-store");
    http_reply_text(request, HTTP_MOVETEMP, location);
}

static void handle(void *context, const HttpRequest *request) {
    static const char ESCAPED_HASH[] = "%23";
    WebServer *web = context;
    pthread_mutex_lock(&web->site_lock);
    headers_supply_host(request->headers, &web->site.options);
    const char *path = site_relative_path(&web->site, request);
    if (strcmp(path, WEBSOCKET_PATH) == 0) {
        upgrade(web, request);
    } else if (strcmp(path, "healthz") == 0) {
        reply_with_health(&web->site.hooks, request);
    } else if (strncmp(path, ESCAPED_HASH, strlen(ESCAPED_HASH)) == 0) {
        redirect_to_fragment(request, path + strlen(ESCAPED_HASH));
    } else {
        site_reply(&web->site, request);
    }
    pthread_mutex_unlock(&web->site_lock);
}

static void take_back(struct bufferevent *channel, void *context) {
    WebServer *web = context;
    for (Handover handover; handover_receive(channel, &handover); web->websockets--) {
        http_release(handover.connection);
    }
}

static void on_channel_closed(struct bufferevent *channel, short what, void *web) {
    (void)channel, (void)what;
    event_base_loopbreak(((WebServer *)web)->base);
}

static void *run(void *web) {
    os_block_broken_pipe();
    event_base_dispatch(((WebServer *)web)->base);
    return NULL;
}

static bool open_channel(WebServer *web) {
    if (!tcp_make_pair(web->ends)) {
        return false;
    }
    web->channel = bufferevent_socket_new(web->base, web->ends[HTTP_END], 0);
    if (web->channel == NULL) {
        return false;
    }
    bufferevent_setcb(web->channel, take_back, NULL, on_channel_closed, web);
    return bufferevent_enable(web->channel, EV_READ) == 0;
}

WebServer *web_server_start(const Site *site, NetAddress address, int links, const char **problem) {
    *problem = "the system is out of memory, sockets or threads";
    WebServer *web = malloc(sizeof *web);
    if (web == NULL) {
        return NULL;
    }
    const int wanted = HTTP_CONNECTIONS + links + SPARE_WEBSOCKETS;
    const int sockets = (int)max64(os_allow_open_files(wanted + OTHER_FILES) - OTHER_FILES, 64);
    const HttpOptions http = {
        .context = web,
        .handle = handle,
        .address = address,
        .ipv6 = site->options.local_ipv6_only ? HTTP_IPV6_LOCAL : HTTP_IPV6_ALL,
        .max_connections = sockets >= wanted ? HTTP_CONNECTIONS : sockets / 5,
    };
    sockets_start();
    *web = (WebServer){.site = *site,
                       .site_lock = PTHREAD_MUTEX_INITIALIZER,
                       .base = event_base_new(),
                       .ends = {-1, -1},
                       .max_websockets = (int)min64(sockets, wanted) - http.max_connections};
    web->has_thread = web->base != NULL && open_channel(web) &&
                      (web->http = http_open(web->base, &http, problem)) != NULL &&
                      pthread_create(&web->thread, NULL, run, web) == 0;
    if (!web->has_thread) {
        web_server_stop(web);
        return NULL;
    }
    return web;
}

ServerTransport *web_server_transport(WebServer *web, struct event_base *base) {
    return websocket_transport_create(base, web->ends[PLAY_END]);
}

void web_server_set_proxy(WebServer *web, const Invite *public_url, const TrustedProxies *proxies) {
    pthread_mutex_lock(&web->site_lock);
    web->site.options.public_url = *public_url;
    web->site.options.proxies = *proxies;
    pthread_mutex_unlock(&web->site_lock);
}

void web_server_stop(WebServer *web) {
    if (web == NULL) {
        return;
    }
    tcp_close(web->ends[PLAY_END]);
    if (web->has_thread) {
        pthread_join(web->thread, NULL);
    }
    http_close(web->http);
    if (web->channel != NULL) {
        bufferevent_free(web->channel);
    }
    if (web->base != NULL) {
        event_base_free(web->base);
    }
    tcp_close(web->ends[HTTP_END]);
    free(web);
}
