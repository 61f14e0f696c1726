/* Any bytes, sent to a real HTTP server by a trusted proxy, put no markup into the page. */
#include "server/web/headers.h"
#include "server/web/site.h"
#include "tests/fuzz/loopback.h"

#include <signal.h>

enum { LOOPS = 4 };

static const uint8_t TEXT[] = "\1@PAGE_URL@ @DIRECT_ADDRESS@\2";
#define BYTES                                                                                      \
    { TEXT, TEXT + sizeof TEXT - 1 }
static const PageFile FILES[] = {{"index.html", "1", BYTES, BYTES, BYTES},
                                 {"a.0123abcd.js", "2", BYTES, {TEXT, TEXT + 1}, {0}},
                                 {0}};

static void handle(void *context, const HttpRequest *request) {
    const Site *site = context;
    REQUIRE(!ip_is_any(headers_client_ip(request->headers, request->peer, &site->options.proxies)));
    headers_allow_origin(request->headers, request->peer, &site->options);
    site_reply(site, request);
}

static NetAddress start(struct event_base *base) {
    static Site site = {.files = FILES};
    web_parse_trusted_proxies("127.0.0.1,10.0.0.0/8", &site.options.proxies);
    HttpOptions options = {&site, handle, .max_connections = 4};
    tcp_close(fuzz_listen(&options.address));
    const char *problem;
    REQUIRE(http_open(base, &options, &problem) != NULL);
    signal(SIGPIPE, SIG_IGN);
    return options.address;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct event_base *base;
    static NetAddress address;
    if (base == NULL) {
        base = event_base_new();
        address = start(base);
    }
    const int client = tcp_connect(address);
    tcp_send(client, data, size);
    for (int i = 0; i < LOOPS; i++) {
        event_base_loop(base, EVLOOP_NONBLOCK);
    }
    char reply[8192] = "";
    tcp_receive(client, reply, sizeof reply - 1);
    const char *page = strstr(reply, "\r\n\r\n\1http");
    REQUIRE(page == NULL || page[strcspn(page, "\2<>\"'&")] == '\2');
    fuzz_reset(client);
    event_base_loop(base, EVLOOP_NONBLOCK);
    return 0;
}
