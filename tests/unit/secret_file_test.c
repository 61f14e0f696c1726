/* The files here are in format 1, and every later release must read them. */
#include "client/storage/secret_file.h"

#include "client/storage/file.h"
#include "client/storage/host_secrets.h"
#include "client/storage/owner_keys.h"
#include "client/storage/tickets.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <string.h>

/* Each secret is the bytes 1, 2, 3 and so on. */
static const char OWNER[] = "pong-owner 1\nABC234\n041061050R3GG28A1C60T3GF20000000\n";
static const char TICKET[] = "pong-ticket 1\npong://club.example#0123456789ABCDEF\n"
                             "041061050R3GG28A1C60T3GF208H44RM2MB1E600\n";
static const char HOST[] = "pong-host 1\nABC234-FEDCBA9876543210\n"
                           "041061050R3GG28A1C60T3GF208H44RM2MB1E60S38DHR78Y3WG00000\n";

static Scratch put(void **state, const char *name, const char *text, size_t size) {
    const Scratch file = scratch_path(state, name);
    assert_true(file_write(file.path, text, size));
    return file;
}

static void assert_counts_up(const uint8_t *bytes, size_t size, size_t first) {
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(bytes[i], first + i);
    }
}

TEST(the_files_of_format_1_are_read_whole) {
    const Scratch data = scratch_path(state, "data");
    put(state, "data/owner-keys/ABC234-0123456789ABCDEF", OWNER, strlen(OWNER));
    put(state, "data/tickets/any-name", TICKET, strlen(TICKET));
    put(state, "data/host-7664", HOST, strlen(HOST));
    Invite room;
    assert_null(
        invite_parse("pong://club.example/ABC234-FEDCBA9876543210#0123456789ABCDEF", &room));

    const Token key = owner_key_find(data.path, &room);
    assert_counts_up(key.bytes, sizeof key.bytes, 1);
    Ticket ticket;
    assert_true(ticket_find(data.path, &room, &ticket));
    assert_int_equal(ticket.id, 0x0102030405060708);
    assert_counts_up(ticket.tag, sizeof ticket.tag, 9);
    HostSecrets host;
    assert_true(host_secrets_load(data.path, 7664, &host));
    assert_counts_up(host.identity_seed, sizeof host.identity_seed, 1);
    assert_true(host.code == room.code && room_key_equal(&host.key, &room.key));
}

static bool reads(void **state, const char *text, size_t size) {
    return secret_file_read(put(state, "file", text, size).path, "pong-owner 1", &(SecretFile){0},
                            sizeof(Token));
}

TEST(a_file_that_is_cut_short_or_of_another_kind_is_not_read) {
    for (size_t size = 0; size < strlen(OWNER) - 1; size++) {
        assert_false(reads(state, OWNER, size));
    }
    assert_false(reads(state, TICKET, strlen(TICKET)));
    assert_true(reads(state, OWNER, strlen(OWNER) - 1));
}

TEST(windows_line_endings_are_read) {
    const char text[] = "pong-owner 1\r\nABC234\r\n041061050R3GG28A1C60T3GF20000000\r\n";
    assert_true(reads(state, text, strlen(text)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_files_of_format_1_are_read_whole),
        SCRATCH_TEST(a_file_that_is_cut_short_or_of_another_kind_is_not_read),
        SCRATCH_TEST(windows_line_endings_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
