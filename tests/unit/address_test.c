/* Addresses and ranges as text, and what "one address" means to the limits. */
#include "shared/net/address.h"

#include "client/online/reach.h"
#include "server/lobby/address_counts.h"
#include "shared/net/connect_gate.h"
#include "tests/tools/testing.h"

#include <stdlib.h>

static Ip ip(const char *text) {
    Ip parsed;
    assert_true(address_parse_ip(text, &parsed));
    return parsed;
}

/* 2001:db8:SITE:SUBNET::HOST */
static Ip v6(int site, int subnet, int host) {
    Ip made = ip("2001:db8::");
    made.bytes[5] = (uint8_t)site;
    made.bytes[7] = (uint8_t)subnet;
    made.bytes[15] = (uint8_t)host;
    return made;
}

TEST(a_range_reads_back_in_its_plain_form_and_holds_only_its_own) {
    static const char *const CASES[][4] = {
        {"192.0.2.77/24", "192.0.2.0/24", "192.0.2.255", "192.0.3.0"},
        {"192.0.2.7", "192.0.2.7", "::ffff:192.0.2.7", "192.0.2.6"},
        {"10.0.0.0/9", "10.0.0.0/9", "10.127.0.1", "10.128.0.1"},
        {"0.0.0.0/0", "0.0.0.0/0", "203.0.113.9", "2001:db8::1"},
        {"::1/64", "::/64", "::1", "203.0.113.9"},
        {"::/0", "::/0", "2001:db8::1", "203.0.113.9"},
        {"::ffff:0:0/95", "::fffe:0:0/95", "::fffe:0:1", "203.0.113.9"},
        {"2001:DB8:0:1::9/64", "2001:db8:0:1::/64", "2001:db8:0:1:f::", "2001:db8:0:2::"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        IpRange range;
        char text[IP_RANGE_TEXT_SIZE];
        assert_true(address_parse_range(CASES[i][0], &range));
        address_format_range(range, text);
        assert_string_equal(text, CASES[i][1]);
        assert_true(ip_in_range(ip(CASES[i][2]), range));
        assert_false(ip_in_range(ip(CASES[i][3]), range));
    }
    static const char *const BAD[] = {"",          "10.0.0.0/33", "::/129",
                                      "10.0.0.0/", "10.0.0.0/-1", "club/8"};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        assert_false(address_parse_range(BAD[i], &(IpRange){0}));
    }
}

TEST(loopback_and_translated_ipv4_share_no_limit_or_ban_with_their_neighbours) {
    for (AddressScope scope = 0; scope < SCOPE_COUNT; scope++) {
        assert_int_equal(scope_range(ip("::1"), scope).bits, IP_BITS);
        assert_int_equal(scope_range(ip("64:ff9b::203.0.113.9"), scope).bits, IP_BITS);
    }
}

TEST(only_a_public_address_is_reached_from_anywhere) {
    static const char *const INNER[] = {"10.1.1.1",  "172.31.0.1", "192.168.0.1", "100.127.0.1",
                                        "192.0.0.2", "198.19.0.1", "fd00::1",     "fe80::1"};
    for (size_t i = 0; i < sizeof INNER / sizeof *INNER; i++) {
        assert_int_equal(reach_of(INNER[i]), REACH_NETWORK);
    }
    assert_int_equal(reach_of("172.32.0.1"), REACH_INTERNET);
    assert_int_equal(reach_of("2001:db8::1"), REACH_INTERNET);
    assert_int_equal(reach_of("::1"), REACH_MACHINE);
    assert_int_equal(reach_of(""), REACH_MACHINE);
}

TEST(members_are_counted_for_each_64_and_more_loosely_for_each_48) {
    AddressCounts counts = {.key = 5};
    for (int i = 0; i < 8; i++) {
        assert_false(address_counts_full(&counts, v6(1, i / 2, i), 2));
        assert_true(address_counts_add(&counts, v6(1, i / 2, i)));
        assert_int_equal(address_counts_full(&counts, v6(1, i / 2, 99), 2), i % 2 == 1);
    }
    assert_true(address_counts_full(&counts, v6(1, 50, 1), 2));
    assert_false(address_counts_full(&counts, v6(2, 0, 1), 2));
    for (int i = 0; i < 8; i++) {
        address_counts_remove(&counts, v6(1, i / 2, i));
    }
    assert_null(counts.index);
}

TEST(a_rate_is_limited_for_each_64_and_more_loosely_for_each_48) {
    AddressRate *rate = calloc(1, sizeof *rate);
    rate->gap_us = SECOND;
    rate->burst = 3;
    for (int subnet = 0; subnet < 5; subnet++) {
        int taken = 0;
        for (; address_rate_has_room(rate, v6(1, subnet, taken), 0); taken++) {
            address_rate_spend(rate, v6(1, subnet, taken), 0);
        }
        assert_int_equal(taken, subnet < 4 ? 3 : 0);
    }
    assert_true(address_rate_has_room(rate, v6(2, 0, 0), 0));
    assert_true(address_rate_has_room(rate, v6(1, 0, 0), SECOND));
    free(rate);
}

TEST(pending_connections_are_limited_for_each_64_and_more_loosely_for_each_48) {
    ConnectGate *gate = calloc(1, sizeof *gate);
    assert_true(connect_gate_open(gate, 200, 16));
    for (int subnet = 0; subnet < 5; subnet++) {
        int taken = 0;
        for (; connect_gate_check(gate, v6(1, subnet, taken), 0).kind == CONNECT_ACCEPTED;
             taken++) {
            connect_gate_enter(gate, v6(1, subnet, taken), 0);
        }
        assert_int_equal(taken, subnet < 4 ? 16 : 0);
    }
    assert_int_equal(connect_gate_check(gate, v6(2, 0, 0), 0).kind, CONNECT_ACCEPTED);
    connect_gate_close(gate);
    free(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_reads_back_in_its_plain_form_and_holds_only_its_own),
        cmocka_unit_test(loopback_and_translated_ipv4_share_no_limit_or_ban_with_their_neighbours),
        cmocka_unit_test(only_a_public_address_is_reached_from_anywhere),
        cmocka_unit_test(members_are_counted_for_each_64_and_more_loosely_for_each_48),
        cmocka_unit_test(a_rate_is_limited_for_each_64_and_more_loosely_for_each_48),
        cmocka_unit_test(pending_connections_are_limited_for_each_64_and_more_loosely_for_each_48),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
