#include "server/web/headers.h"
#include "shared/net/address.h"
#include "tests/tools/testing.h"

#include <event2/http.h>
#include <event2/keyvalq_struct.h>

TEST(the_named_header_counts_only_from_a_trusted_proxy_and_with_one_good_address) {
    const char *const cases[][4] = {
        /* The peer, two Fly-Client-IP headers, and the player. */
        {"10.0.0.1", "198.51.100.1", NULL, "198.51.100.1"},
        {"10.0.0.1", " 2001:DB8::1 ", NULL, "2001:db8::1"},
        {"203.0.113.9", "198.51.100.1", NULL, "203.0.113.9"},
        {"10.0.0.1", NULL, NULL, "10.0.0.1"},
        {"10.0.0.1", "198.51.100.1", "198.51.100.1", "10.0.0.1"},
        {"10.0.0.1", "198.51.100.1, 198.51.100.2", NULL, "10.0.0.1"},
        {"10.0.0.1", "unknown", NULL, "10.0.0.1"},
        {"10.0.0.1", "", NULL, "10.0.0.1"},
        {"10.0.0.1", "0.0.0.0", NULL, "10.0.0.1"},
    };
    WebOptions options = {0};
    assert_null(web_parse_trusted_proxies("10.0.0.0/8,::/0", &options.proxies));
    assert_null(web_parse_address_header("\"Fly-Client-IP\"\r", options.address_header));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct evkeyvalq headers = {NULL, &headers.tqh_first};
        evhttp_add_header(&headers, "X-Forwarded-For", "192.0.2.66");
        for (int header = 1; header <= 2 && cases[i][header] != NULL; header++) {
            evhttp_add_header(&headers, "FLY-client-ip", cases[i][header]);
        }
        Ip peer;
        char player[IP_TEXT_SIZE];
        assert_true(address_parse_ip(cases[i][0], &peer));
        address_format_ip(headers_player_ip(&headers, peer, &options), player);
        evhttp_clear_headers(&headers);
        assert_string_equal(player, cases[i][3]);
    }
    assert_non_null(web_parse_address_header("X-Real-IP: $remote_addr", options.address_header));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_named_header_counts_only_from_a_trusted_proxy_and_with_one_good_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
