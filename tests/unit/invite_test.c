#include "shared/game/random.h"
#include "shared/protocol/invite.h"
#include "tests/tools/testing.h"

#include <string.h>

#define INVITE "pong://example.org:7000/AB01XZ#0123456789ABCDEF"

static void assert_reads_as(const char *text, const char *expected) {
    Invite invite;
    const char *problem = invite_parse(text, &invite);
    if (problem != NULL) {
        fail_msg("%s: %s", text, problem);
    }
    char formatted[INVITE_SIZE];
    invite_format(&invite, formatted);
    assert_string_equal(formatted, expected);
}

static void assert_refused(const char *text, const char *cause) {
    Invite invite;
    const char *problem = invite_parse(text, &invite);
    if (problem == NULL || strstr(problem, cause) == NULL) {
        fail_msg("%s: expected \"%s\" in: %s", text, cause, problem == NULL ? "" : problem);
    }
}

TEST(an_invite_gives_its_host_port_code_and_fingerprint) {
    Invite invite;
    assert_null(invite_parse(INVITE, &invite));
    assert_string_equal(invite.host, "example.org");
    assert_int_equal(invite.port, 7000);
    assert_true(invite.has_code && invite.has_fingerprint);
    assert_int_equal(invite.code, 10 << 25 | 11 << 20 | 0 << 15 | 1 << 10 | 29 << 5 | 31);
    const uint8_t bytes[] = {0x00, 0x44, 0x32, 0x14, 0xC7, 0x42, 0x54, 0xB6, 0x35, 0xCF};
    assert_memory_equal(invite.fingerprint.bytes, bytes, sizeof bytes);
}

TEST(a_key_follows_the_code) {
    const char *const keyed = "pong://example.org/AB01XZ-FEDCBA9876543210#0123456789ABCDEF";
    Invite invite;
    assert_null(invite_parse(keyed, &invite));
    const uint8_t bytes[] = {0x7B, 0x9A, 0xC5, 0xA9, 0x28, 0x39, 0x8A, 0x41, 0x88, 0x20};
    assert_memory_equal(invite.key.bytes, bytes, sizeof bytes);
    assert_reads_as("Come: PONG://example.org/abolxz-fedcba98765432lo#0123456789abcdef.", keyed);
    assert_refused("pong://example.org/AB01XZ-FEDCBA98", "incomplete");
    assert_null(invite_parse(INVITE, &invite));
    assert_false(room_key_is_set(&invite.key));
}

TEST(a_bare_address_has_the_default_port_and_no_code) {
    Invite invite;
    assert_null(invite_parse_address(" 192.168.1.20\n", &invite));
    assert_string_equal(invite.host, "192.168.1.20");
    assert_int_equal(invite.port, 7664);
    assert_false(invite.has_code || invite.has_fingerprint || invite.has_port);
    assert_null(invite_parse_address("pong://example.org:7664", &invite));
    assert_true(invite.has_port);
    assert_reads_as("pong://Example.org:7664/", "example.org");
    assert_reads_as("example.org.:1", "example.org:1");
    assert_non_null(invite_parse_address(INVITE, &invite));
}

TEST(an_invite_survives_being_pasted) {
    const char *const forms[] = {
        "  " INVITE " \r\n",
        "\"" INVITE "\"",
        "'" INVITE "'.",
        "<" INVITE ">",
        "`" INVITE "`",
        "**" INVITE "**",
        "(" INVITE ")!",
        "“" INVITE "”",
        "„" INVITE "“",
        "«\u00A0" INVITE "\u00A0»",
        "「" INVITE "」。",
        INVITE ".",
        INVITE "/",
        INVITE "…",
        INVITE ":)",
        INVITE "🏓",
        "_" INVITE "_",
        "||" INVITE "||",
        "<" INVITE "|" INVITE ">",
        "\uFEFF\u200E" INVITE "\u200B",
        "Join me: " INVITE ", and bring a mouse",
        "[play](" INVITE ")",
        "[" INVITE "](" INVITE ")",
        "PONG://EXAMPLE.ORG:7000/ab01xz#0123456789abcdef",
        "pong://example.org:7000/ABOLXZ#oI23456789ABCDEF",
        "pong://example.org:7000/AB01XZ/#0123456789ABCDEF",
        "pong://example.org:7000/AB01XZ%230123456789ABCDEF",
        "ｐｏｎｇ：／／example.org：７０００/AB01XZ＃0123456789ABCDEF",
        "example.org:7000/AB0-1XZ#0123456789ABCDEF",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_reads_as(forms[i], INVITE);
    }
}

#define ROOM "AB01XZ-FEDCBA9876543210"
#define WEB_URL "http://example.org:7664/#" ROOM "-0123456789ABCDEF"
#define DIRECT "pong://example.org/" ROOM "#0123456789ABCDEF"

TEST(a_web_link_is_the_same_invite_in_another_spelling) {
    const char *const forms[] = {
        WEB_URL,
        "Join me: " WEB_URL ". See you",
        "[" WEB_URL "](" WEB_URL ")",
        DIRECT "\n" WEB_URL "\n",
        "HTTP://example.org:7664#" ROOM "-0123456789abcdef",
        "http://example.org:7664/?trace&fbclid=x#" ROOM "-0123456789ABCDEF",
        "http://example.org:7664/index.html%23" ROOM "-0123456789ABCDEF",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_reads_as(forms[i], DIRECT);
    }
    Invite invite;
    char text[INVITE_SIZE];
    assert_null(invite_parse(DIRECT, &invite));
    invite_format_web(&invite, text);
    assert_string_equal(text, WEB_URL);
    assert_reads_as("http://example.org/", "example.org:80");
    assert_reads_as("http://example.org:7000/#AB01XZ--0123456789ABCDEF", INVITE);
}

TEST(https_and_a_path_are_kept_and_the_path_keeps_its_case) {
    assert_reads_as("https://Example.org:443/#" ROOM, "https://example.org/#" ROOM);
    assert_reads_as("http://Games.org/Games/Pong#ab01xz", "http://games.org/Games/Pong/#AB01XZ");
    Invite page;
    assert_null(invite_parse_page("https://example.org/pong", &page));
    assert_true(page.https && page.port == 443);
    assert_string_equal(page.path, "pong/");
    assert_non_null(invite_parse_page("example.org", &page));
    assert_non_null(invite_parse_page(WEB_URL, &page));
}

TEST(an_ipv6_address_is_written_in_brackets) {
    assert_reads_as("::1", "[::1]");
    assert_reads_as("[2001:DB8::1]", "[2001:db8::1]");
    assert_reads_as("[1:2:3:4:5:6:7:8]:7000", "[1:2:3:4:5:6:7:8]:7000");
    assert_reads_as("<http://[2001:db8::]:7664/#AB01XZ>", "pong://[2001:db8::]/AB01XZ");
}

TEST(anything_ambiguous_gets_its_cause) {
    const char *const cases[][2] = {
        {"", "no host"},
        {"pong://:7000/AB01XZ", "no host"},
        {"1::2::3", "IPv6"},
        {"1:2:3:4:5:6:7:8:7664", "IPv6"},
        {"[12345::1]:7664", "IPv6"},
        {"[::1]7664", "port"},
        {"http://host/a/../b/", "path"},
        {"http://host/#AB01XZ-FEDCBA98", "incomplete"},
        {"http://host/#AB01XZ-FEDCBA9876543210-0123", "incomplete"},
        {"http://one/#AB01XZ http://two/#AB01XZ", "more than one"},
        {"pong://[fe80::1%eth0]/AB01XZ", "IPv6"},
        {"host:0", "port"},
        {"host:65536", "port"},
        {"host:", "port"},
        {"host:-1", "port"},
        {"host:99999999999999999999", "port"},
        {"host 7000", "space"},
        {"pong://example.org:70\n00/AB01XZ", "line break"},
        {"pong://example.org/AB01XZ #0123456789ABCDEF", "space"},
        {"192.168.001.020", "begins with 0"},
        {"192.168.1", "four numbers"},
        {"192.168.1.20.7664", "four numbers"},
        {"192.168.1.256", "four numbers"},
        {"7664", "four numbers"},
        {"a..b", "dot too many"},
        {"bücher.example", "xn--"},
        {"user@host", "letters"},
        {"ftp://example.org/AB01XZ", "begins with pong://"},
        {"pong:/example.org/AB01XZ", "begins with pong://"},
        {"pong://host/AB01X", "incomplete"},
        {"pong://host/AB01XU", "wrong or extra"},
        {"pong://host/AB01XZ#0123456789", "incomplete"},
        {INVITE "0", "wrong or extra"},
        {"pong://host/AB01XZ#", "incomplete"},
        {INVITE " or pong://other/AB01XZ", "more than one"},
        {"h\xE9te", "UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
}

TEST(the_longest_invite_fits_and_a_longer_host_is_refused) {
    Invite invite = {.port = 65535, .has_code = true, .has_fingerprint = true, .key = {{1}}};
    memset(invite.host, 'h', HOST_SIZE - 1);
    char text[INVITE_SIZE];
    invite.https = true;
    memset(invite.path, 'P', WEB_PATH_SIZE - 2);
    invite.path[WEB_PATH_SIZE - 2] = '/';
    invite_format(&invite, text);
    assert_reads_as(text, text);
    memset(text, 'h', sizeof text - 1);
    assert_refused(text, "253");
}

TEST(any_code_and_fingerprint_come_back_the_same) {
    Random random = {1};
    for (int i = 0; i < 1000; i++) {
        Invite invite = {"host", 1, true, (RoomCode)(random_next(&random) >> (64 - ROOM_CODE_BITS)),
                         .has_fingerprint = true};
        for (size_t byte = 0; byte < sizeof invite.fingerprint.bytes; byte++) {
            invite.fingerprint.bytes[byte] = (uint8_t)random_next(&random);
        }
        char text[INVITE_SIZE];
        Invite parsed;
        invite_format(&invite, text);
        assert_null(invite_parse(text, &parsed));
        assert_int_equal(parsed.code, invite.code);
        assert_memory_equal(&parsed.fingerprint, &invite.fingerprint, sizeof(Fingerprint));
    }
}

TEST(a_room_code_is_read_as_it_is_typed) {
    const char *const forms[] = {"AB01XZ", " abolxz\n", "AB0 IXZ", "\"ab0-1xz\".", "ＡＢ０１ＸＺ"};
    RoomCode code = 0;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        char text[ROOM_CODE_CHARACTERS + 1];
        assert_true(room_code_parse(forms[i], &code));
        room_code_format(code, text);
        assert_string_equal(text, "AB01XZ");
    }
    assert_false(room_code_parse("", &code));
    assert_false(room_code_parse("AB01XZ2", &code));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_gives_its_host_port_code_and_fingerprint),
        cmocka_unit_test(a_key_follows_the_code),
        cmocka_unit_test(a_bare_address_has_the_default_port_and_no_code),
        cmocka_unit_test(an_invite_survives_being_pasted),
        cmocka_unit_test(a_web_link_is_the_same_invite_in_another_spelling),
        cmocka_unit_test(https_and_a_path_are_kept_and_the_path_keeps_its_case),
        cmocka_unit_test(an_ipv6_address_is_written_in_brackets),
        cmocka_unit_test(anything_ambiguous_gets_its_cause),
        cmocka_unit_test(the_longest_invite_fits_and_a_longer_host_is_refused),
        cmocka_unit_test(any_code_and_fingerprint_come_back_the_same),
        cmocka_unit_test(a_room_code_is_read_as_it_is_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
