#include "server/web/headers.h"
#include "server/web/web_server.h"
#include "shared/web/tcp.h"
#include "tests/tools/testing.h"

#include <event2/keyvalq_struct.h>
#include <stdio.h>

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), (const uint8_t *)(text) + sizeof(text) - 1 }
#define ASK(path, headers) "GET " path " HTTP/1.1\r\nConnection: close\r\n" headers "\r\n"
#define HOST "Host: pong.test:7664\r\n"

enum { FIRST_PORT = 32100, PORTS = 600, REPLY_SIZE = 4096 };

static const char INDEX[] = "a@b <@PAGE_URL@> [@DIRECT_ADDRESS@] @";
static const char PORTUGUESE[] = "jogue em @PAGE_URL@";
static const char CODE[] = "the plain code", SMALLER[] = "gzipped", SMALLEST[] = "br",
                  ICON[] = "icon";
static const PageFile FILES[] = {
    {"index.html", "01", BYTES(INDEX), BYTES(SMALLER), {0}},
    {"index.pt-BR.html", "04", BYTES(PORTUGUESE), BYTES(SMALLER), {0}},
    {"pong.0123abcd.wasm", "02", BYTES(CODE), BYTES(SMALLER), BYTES(SMALLEST)},
    {"icon.png", "0303", BYTES(ICON), BYTES(SMALLER), {0}},
    {0},
};

/* Asks a real web server, and checks that the reply holds each of the expected texts. */
static void assert_replies(const Site *site, const char *request, const char *const expected[]) {
    NetAddress address = {ip_loopback(), FIRST_PORT};
    const char *problem;
    WebServer *web;
    while ((web = web_server_start(site, address, 1, &problem)) == NULL) {
        assert_true(++address.port < FIRST_PORT + PORTS);
    }
    struct sockaddr_storage to;
    const socklen_t size = (socklen_t)address_to_socket(address, &to);
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (struct sockaddr *)&to, size), 0);
    assert_int_equal(tcp_send(client, request, strlen(request)), strlen(request));
    char reply[REPLY_SIZE] = "";
    const ssize_t length = recv(client, reply, sizeof reply - 2, MSG_WAITALL);
    assert_true(length > 0);
    reply[length] = '$';
    tcp_close(client);
    web_server_stop(web);
    for (; *expected != NULL; expected++) {
        if (strstr(reply, *expected) == NULL) {
            fail_msg("no \"%s\" in:\n%s", *expected, reply);
        }
    }
}

/* A $ stands for the end of the reply. */
#define REPLIES(site, request, ...) assert_replies(site, request, (const char *[]){__VA_ARGS__, 0})

TEST(the_page_is_in_the_first_language_that_the_browser_wants_and_the_server_has) {
    const Site site = {.files = FILES};
    REPLIES(&site, ASK("/", HOST "Accept-Language: sv-SE,pt;q=0.9,en;q=0.8\r\n"),
            "Vary: Accept-Language", "jogue em http://pong.test:7664/$");
    REPLIES(&site, ASK("/", HOST "Accept-Language: en-GB,pt-BR;q=0.9\r\n"), "a@b");
    REPLIES(&site, ASK("/", HOST "Accept-Language: sv\r\n"), "a@b");
    REPLIES(&site, ASK("/index.pt-BR.html", HOST), "jogue em http://pong.test:7664/$");
}

TEST(the_page_has_its_own_address_a_policy_and_is_never_stale) {
    REPLIES(&(Site){.files = FILES}, ASK("/?trace", HOST), " 200 ", "text/html", "no-cache",
            "default-src 'none'", "ws://pong.test:7664 ", "nosniff",
            "\r\n\r\na@b <http://pong.test:7664/> [pong.test:7664] @$");
    REPLIES(&(Site){.files = FILES}, ASK("/", "Host: [::1]\r\n"), "<http://[::1]/> [[::1]:80]");
}

TEST(a_host_header_cannot_write_into_the_page) {
    REPLIES(&(Site){.files = FILES}, ASK("/", "Host: a\"><script>\r\n"), " 400 ");
    REPLIES(&(Site){.files = FILES}, ASK("/", ""), " 400 ");
}

TEST(files_are_compressed_for_those_who_ask_and_cached_by_their_names) {
    const Site site = {.files = FILES};
    REPLIES(&site, ASK("/pong.0123abcd.wasm", "Accept-Encoding: gzip, br\r\n"),
            "Content-Encoding: br", "\r\n\r\nbr$");
    REPLIES(&site, ASK("/icon.png", "Accept-Encoding: br\r\n"), "icon$");
    REPLIES(&site, ASK("/pong.0123abcd.wasm", "Accept-Encoding: br;q=0, GZIP;q=0.5\r\n"),
            "immutable", "application/wasm", "Content-Encoding: gzip", "Vary: Accept-Encoding",
            "gzipped$");
    REPLIES(&site, ASK("/pong.0123abcd.wasm", "Accept-Encoding: gzip;q=0\r\n"), "plain code$");
    REPLIES(&site, ASK("/icon.png", "Accept-Encoding: gzip\r\n"), "no-cache", "W/\"0303\"",
            "icon$");
    REPLIES(&site, ASK("/icon.png", "If-None-Match: W/\"0303\"\r\n"), " 304 ", "\r\n\r\n$");
    REPLIES(&site, "HEAD /icon.png HTTP/1.0\r\n\r\n", "Content-Length: 4\r\n", "\r\n\r\n$");
    REPLIES(&site, ASK("/../icon.png", ""), " 404 ");
}

TEST(behind_a_proxy_the_page_has_the_public_addresses_with_or_without_its_path) {
    Site site = {.files = FILES};
    assert_null(web_parse_public_url("https://example.org/Pong", &site.options.public_url));
    REPLIES(&site, ASK("/", "Host: example.org\r\n"), "<https://example.org/Pong/> []");
    assert_null(invite_parse_address("direct.example.org", &site.public_address));
    REPLIES(&site, ASK("/Pong/", "Host: example.org\r\n"), "[direct.example.org:7664]");
    REPLIES(&site, ASK("/Pong/icon.png", ""), "icon$");
    REPLIES(&site, ASK("/Pong", ""), " 302 ", "Location: /Pong/\r\n");
}

TEST(a_program_without_the_page_says_how_to_add_it) {
    REPLIES(&(Site){.files = FILES + 4}, ASK("/", HOST), " 404 ", "./run web");
}

TEST(only_a_trusted_proxy_says_who_the_client_is) {
    const char *const cases[][4] = {
        /* The peer, two X-Forwarded-For headers, and the client. */
        {"203.0.113.9", "198.51.100.1", NULL, "203.0.113.9"},
        {"10.0.0.1", NULL, NULL, "10.0.0.1"},
        {"10.0.0.1", "192.0.2.66, 198.51.100.1", NULL, "198.51.100.1"},
        {"10.0.0.1", "192.0.2.66", "198.51.100.1 ,10.0.0.2", "198.51.100.1"},
        {"10.0.0.1", "10.0.0.3, 10.0.0.2", NULL, "10.0.0.3"},
        {"10.0.0.1", "192.0.2.66, unknown", NULL, "10.0.0.1"},
        {"::1", "198.51.100.1:5000", NULL, "198.51.100.1"},
        {"::1", "[2001:DB8::1]:5000", NULL, "2001:db8::1"},
        {"::1", "::ffff:198.51.100.1", NULL, "198.51.100.1"},
    };
    TrustedProxies proxies;
    assert_null(web_parse_trusted_proxies("10.0.0.0/8, ::1,", &proxies));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct evkeyvalq headers = {NULL, &headers.tqh_first};
        for (int header = 1; header <= 2 && cases[i][header] != NULL; header++) {
            evhttp_add_header(&headers, "x-forwarded-for", cases[i][header]);
        }
        Ip peer;
        char client[IP_TEXT_SIZE];
        assert_true(address_parse_ip(cases[i][0], &peer));
        address_format_ip(headers_client_ip(&headers, peer, &proxies), client);
        evhttp_clear_headers(&headers);
        assert_string_equal(client, cases[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_page_is_in_the_first_language_that_the_browser_wants_and_the_server_has),
        cmocka_unit_test(the_page_has_its_own_address_a_policy_and_is_never_stale),
        cmocka_unit_test(a_host_header_cannot_write_into_the_page),
        cmocka_unit_test(files_are_compressed_for_those_who_ask_and_cached_by_their_names),
        cmocka_unit_test(behind_a_proxy_the_page_has_the_public_addresses_with_or_without_its_path),
        cmocka_unit_test(a_program_without_the_page_says_how_to_add_it),
        cmocka_unit_test(only_a_trusted_proxy_says_who_the_client_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
