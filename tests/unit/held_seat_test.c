#include "client/storage/held_seat.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

enum { NOW = 1800000000 };

static HeldSeat seat_with(uint8_t secret) {
    HeldSeat seat = {.token = {{secret, 2, 3}}};
    assert_null(invite_parse("pong://host:7000/AB01XZ#0123456789ABCDEF", &seat.server));
    return seat;
}

static SeatNote play(void **state, uint8_t secret, int64_t until_s) {
    SeatNote note = {0};
    const HeldSeat seat = seat_with(secret);
    held_seat_claim(&note, scratch_path(state, "data").path);
    for (int64_t now_s = until_s - 100; now_s <= until_s; now_s++) {
        held_seat_keep(&note, now_s, &seat);
    }
    return note;
}

/* The end of a process closes its files and does nothing else. */
static void crash(SeatNote note) {
    fclose(note.file);
}

/* The secret of the seat that a program started now would offer, or 0. */
static int offered(void **state, int64_t now_s) {
    SeatNote note = {0};
    HeldSeat seat;
    if (!held_seat_find(&note, scratch_path(state, "data").path, now_s, NULL, NULL, &seat)) {
        return 0;
    }
    crash(note);
    return seat.token.bytes[0];
}

TEST(after_a_crash_the_seat_is_offered_with_its_server_and_token) {
    crash(play(state, 7, NOW));
    SeatNote note = {0};
    HeldSeat seat;
    assert_true(
        held_seat_find(&note, scratch_path(state, "data").path, NOW + 5, NULL, NULL, &seat));
    const HeldSeat expected = seat_with(7);
    assert_memory_equal(&seat.token, &expected.token, sizeof seat.token);
    char invite[INVITE_SIZE];
    invite_format(&seat.server, invite);
    assert_string_equal(invite, "pong://host:7000/AB01XZ#0123456789ABCDEF");

    assert_int_equal(offered(state, NOW + 5), 0);
    held_seat_forget(&note);
    held_seat_close(&note);
    assert_int_equal(offered(state, NOW + 5), 0);
}

TEST(a_live_seat_is_never_offered_to_a_second_copy) {
    SeatNote live = play(state, 1, NOW);
    assert_int_equal(offered(state, NOW), 0);
    crash(play(state, 2, NOW));
    assert_int_equal(offered(state, NOW), 2);
    held_seat_close(&live);
    live = play(state, 3, NOW);
    held_seat_forget(&live);
    held_seat_close(&live);
    assert_int_equal(offered(state, NOW), 2);
}

TEST(each_copy_has_its_own_number_until_it_ends) {
    const Scratch data = scratch_path(state, "data");
    SeatNote notes[3] = {0};
    for (int i = 0; i < 3; i++) {
        held_seat_claim(&notes[i], data.path);
        held_seat_forget(&notes[i]);
        assert_int_equal(notes[i].number, i);
    }
    held_seat_claim_next(&notes[0], data.path);
    assert_int_equal(notes[0].number, 3);
    held_seat_claim(&notes[1], data.path);
    assert_int_equal(notes[1].number, 1);
    for (int i = 0; i < 3; i++) {
        held_seat_close(&notes[i]);
    }
}

static bool has_secret(const HeldSeat *seat, const void *secret) {
    return seat->token.bytes[0] == *(const int *)secret;
}

TEST(a_copy_that_takes_a_seat_back_becomes_the_player_who_had_it) {
    const SeatNote first = play(state, 1, NOW);
    crash(play(state, 2, NOW));
    crash(first);
    SeatNote note = {0};
    HeldSeat seat;
    const Scratch data = scratch_path(state, "data");
    assert_false(held_seat_find(&note, data.path, NOW, has_secret, &(int){3}, &seat));
    assert_true(held_seat_find(&note, data.path, NOW, has_secret, &(int){2}, &seat));
    assert_int_equal(note.number, 1);
    assert_false(held_seat_find(&note, data.path, NOW, has_secret, &(int){1}, &seat));
    assert_int_equal(offered(state, NOW), 1);
    held_seat_close(&note);
}

TEST(a_seat_is_offered_for_as_long_as_the_server_holds_it) {
    crash(play(state, 1, NOW));
    assert_int_equal(offered(state, NOW + SEAT_HOLD_SECONDS), 1);
    assert_int_equal(offered(state, NOW + SEAT_HOLD_SECONDS + 10), 0);
    assert_int_equal(offered(state, NOW - 3600), 0);
}

TEST(a_damaged_note_or_a_missing_folder_offers_nothing) {
    assert_int_equal(offered(state, NOW), 0);
    crash(play(state, 1, NOW));
    scratch_write(state, "data/seat-0", "junk", 4);
    assert_int_equal(offered(state, NOW), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(after_a_crash_the_seat_is_offered_with_its_server_and_token),
        SCRATCH_TEST(a_live_seat_is_never_offered_to_a_second_copy),
        SCRATCH_TEST(each_copy_has_its_own_number_until_it_ends),
        SCRATCH_TEST(a_copy_that_takes_a_seat_back_becomes_the_player_who_had_it),
        SCRATCH_TEST(a_seat_is_offered_for_as_long_as_the_server_holds_it),
        SCRATCH_TEST(a_damaged_note_or_a_missing_folder_offers_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
