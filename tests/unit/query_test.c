#include "shared/net/query.h"

#include "shared/net/address.h"
#include "shared/protocol/join.h"
#include "tests/tools/testing.h"

#include <string.h>

static const QueryReply SAMPLE = {
    .nonce = 0x0102030405060708,
    .cookie = 0xC00C1E55,
    .server = {.protocol = PROTOCOL_VERSION,
               .version = "1.2.3",
               .name = {"Attic"},
               .players = 3,
               .max_players = 1000,
               .rooms = 2,
               .needs_password = true,
               .draining = true,
               .fingerprint = {"abcdefghij"}},
};

/* As docs/protocol.md lays it out. main fills in the protocol's version. */
static uint8_t sample_bytes[59] = "\xFF\xFFPONG!"
                                  "\1\2\3\4\5\6\7\x08"
                                  "\0\0"
                                  "1.2.3\0\0\0\0\0\0\0\0\0\0\0"
                                  "\xC0\x0C\x1E\x55"
                                  "\6"
                                  "\0\3"
                                  "\3\xE8"
                                  "\0\2"
                                  "abcdefghij"
                                  "Attic";

TEST(a_reply_has_the_documented_bytes_and_reads_back) {
    uint8_t bytes[QUERY_REPLY_MAX_BYTES];
    assert_int_equal(query_reply_write(&SAMPLE, bytes), sizeof sample_bytes);
    assert_memory_equal(bytes, sample_bytes, sizeof sample_bytes);
    QueryReply read;
    assert_true(query_reply_read(sample_bytes, sizeof sample_bytes, &read));
    assert_int_equal(query_reply_write(&read, bytes), sizeof sample_bytes);
    assert_memory_equal(bytes, sample_bytes, sizeof sample_bytes);
}

TEST(a_query_without_all_its_padding_is_not_a_query) {
    uint8_t bytes[QUERY_BYTES + 40] = {0};
    uint64_t nonce = 0;
    query_write(42, bytes);
    for (size_t size = 0; size <= sizeof bytes; size++) {
        assert_int_equal(query_read(bytes, size, &nonce), size >= QUERY_BYTES);
    }
    assert_int_equal(nonce, 42);
    query_reply_write(&SAMPLE, bytes);
    assert_false(query_read(bytes, sizeof bytes, &nonce));
}

TEST(another_protocols_reply_gives_its_versions_whatever_follows_them) {
    uint8_t bytes[500];
    memset(bytes, 0xEE, sizeof bytes);
    memcpy(bytes, sample_bytes, 33);
    bytes[16] = PROTOCOL_VERSION + 1;
    for (size_t size = 0; size <= sizeof bytes; size++) {
        QueryReply read;
        assert_int_equal(query_reply_read(bytes, size, &read), size >= 33);
        if (size >= 33) {
            assert_int_equal(read.server.protocol, PROTOCOL_VERSION + 1);
            assert_string_equal(read.server.version, "1.2.3");
            assert_int_equal(read.server.players, 0);
        }
    }
}

TEST(a_servers_texts_cannot_carry_control_characters) {
    QueryReply reply = SAMPLE;
    strcpy(reply.server.version, "1\x1B[2J\n\xFF");
    strcpy(reply.server.name.text, "A\x1B\xFF"
                                   "B");
    uint8_t bytes[QUERY_REPLY_MAX_BYTES];
    assert_true(query_reply_read(bytes, query_reply_write(&reply, bytes), &reply));
    assert_string_equal(reply.server.version, "1?[2J??");
    assert_string_equal(reply.server.name.text, "AB");
}

TEST(addresses_are_ipv4) {
    Ip ip;
    char text[IP_TEXT_SIZE];
    assert_true(ip_equal(address_resolve("localhost").each[0], ip_loopback()));
    assert_true(address_parse_ip("192.0.2.200", &ip));
    address_format_ip(ip, text);
    assert_string_equal(text, "192.0.2.200");
    assert_false(address_parse_ip("localhost", &ip));
    assert_false(ip_is_v4(address_resolve("::1").each[0]));
}

int main(void) {
    sample_bytes[16] = PROTOCOL_VERSION;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reply_has_the_documented_bytes_and_reads_back),
        cmocka_unit_test(a_query_without_all_its_padding_is_not_a_query),
        cmocka_unit_test(another_protocols_reply_gives_its_versions_whatever_follows_them),
        cmocka_unit_test(a_servers_texts_cannot_carry_control_characters),
        cmocka_unit_test(addresses_are_ipv4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
