#include "shared/protocol/message.h"
#include "tests/tools/testing.h"

#include <string.h>

static Moves zigzag(int count) {
    Moves moves = {.from = 65535, .count = count};
    for (int i = 0; i < count; i++) {
        moves.each[i] = i % 2 == 0 ? MOVE_LIMIT : -MOVE_LIMIT;
    }
    return moves;
}

static Name longest_name(void) {
    Name name = {0};
    for (int i = 0; i < NAME_CHARACTERS; i++) {
        memcpy(&name.text[4 * i], "\xF0\x9F\x8F\x93", 4);
    }
    return name;
}

static void fill_largest_snapshot(Message *message, Side driven) {
    memset(message, 0, sizeof *message);
    message->kind = MESSAGE_SNAPSHOT;
    Snapshot *snapshot = &message->snapshot;
    snapshot->driven = driven;
    snapshot->has_roster = snapshot->has_net_stats = snapshot->roster.has_code = true;
    snapshot->roster.own_y = PADDLE_MAX_Y;
    snapshot->roster.shutdown_ms = INT32_MAX;
    for (Side side = 0; side <= SIDE_NONE; side++) {
        snapshot->roster.countdown_ms[side] = INT32_MAX;
    }
    snapshot->roster.id = snapshot->roster.court = INT32_MAX;
    snapshot->roster.room_state.may[MAY_CHANGE_INVITE] = true;
    memset(snapshot->roster.room_state.tally, UINT8_MAX, 2);
    snapshot->event_count = EVENTS_KEPT;
    for (int i = 0; i < EVENTS_KEPT; i++) {
        snapshot->events[i] = (MatchEvent){
            .kind = EVENT_RETURN,
            .score = {.target = POINTS_LIMIT, .points = {1 << 20, 1 << 20}},
            .born_us = AGE_LIMIT_MS * MILLISECOND,
            .rally = 1 << 20,
            .flight = {SIDE_RIGHT, false, PACE_LIMIT, BALL_MAX_Y, -SLOPE_LIMIT, BALL_NORMAL},
            .marked = true,
            .contact = 65535};
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        snapshot->paths[side] = (RemotePath){PADDLE_MIN_Y, zigzag(snapshot_tick_limit(snapshot)),
                                             AGE_LIMIT_MS, STANCE_ATTACKING, TELL_RATTLED};
        snapshot->roster.names[side] = longest_name();
        snapshot->net_stats.round_trip_ms[side] = AGE_LIMIT_MS;
    }
}

static void assert_largest_snapshot_comes_back(Side driven, size_t ticks) {
    Message sent;
    Message read;
    uint8_t bytes[MESSAGE_MAX_BYTES];
    fill_largest_snapshot(&sent, driven);
    assert_true(message_read(&read, bytes, message_write(&sent, bytes)));
    const Snapshot *snapshot = &read.snapshot;
    assert_int_equal(snapshot->paths[1].moves.count, ticks);
    assert_memory_equal(snapshot->paths[1].moves.each, sent.snapshot.paths[1].moves.each, ticks);
    assert_string_equal(snapshot->roster.names[1].text, longest_name().text);
    assert_int_equal(snapshot->events[3].flight.slope, -SLOPE_LIMIT);
    assert_int_equal(snapshot->events[3].score.points[1], 1 << 20);
    assert_int_equal(snapshot->net_stats.round_trip_ms[1], AGE_LIMIT_MS);
}

TEST(the_largest_snapshot_fits_and_comes_back_whole) {
    assert_largest_snapshot_comes_back(SIDE_NONE, 150);
    assert_largest_snapshot_comes_back(SIDE_LEFT, 255);
}

TEST(any_moves_come_back_as_they_were) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        Random random = {seed};
        Message sent = {.kind = MESSAGE_INPUT, .input.moves = zigzag(INPUT_TICKS)};
        Moves *moves = &sent.input.moves;
        for (int i = 1; seed > 0 && i < INPUT_TICKS; i++) {
            const bool changes = random_between(&random, 0, (int32_t)seed % 20) == 0;
            moves->each[i] = (Move)(changes ? random_between(&random, -MOVE_LIMIT, MOVE_LIMIT)
                                            : moves->each[i - 1]);
        }
        uint8_t bytes[MESSAGE_MAX_BYTES];
        Message read;
        if (!message_read(&read, bytes, message_write(&sent, bytes)) ||
            memcmp(read.input.moves.each, moves->each, INPUT_TICKS) != 0) {
            fail_msg("seed %d", (int)seed);
        }
    }
}

TEST(a_truncated_or_padded_message_is_refused) {
    Message message;
    uint8_t bytes[2 * MESSAGE_MAX_BYTES] = {0};
    fill_largest_snapshot(&message, SIDE_NONE);
    const size_t size = message_write(&message, bytes);
    for (size_t length = 0; length <= sizeof bytes; length++) {
        assert_int_equal(message_read(&message, bytes, length), length == size);
    }
}

TEST(random_bytes_are_refused_or_read_as_a_message_that_can_be_written) {
    int accepted = 0;
    for (uint64_t seed = 0; seed < 200000; seed++) {
        Random random = {seed};
        uint64_t words[4];
        for (int i = 0; i < 4; i++) {
            words[i] = random_next(&random);
        }
        Message message;
        uint8_t bytes[MESSAGE_MAX_BYTES];
        if (message_read(&message, (const uint8_t *)words, seed % sizeof words)) {
            accepted++;
            assert_true(message_write(&message, bytes) > 0);
        }
    }
    assert_true(accepted > 0);
}

TEST(a_value_out_of_its_range_is_not_written) {
    Message message = {.kind = MESSAGE_INPUT,
                       .input.moves = {.count = 1, .each = {MOVE_LIMIT + 1}}};
    uint8_t bytes[MESSAGE_MAX_BYTES];
    assert_int_equal(message_write(&message, bytes), 0);
}

TEST(a_name_is_cleaned_as_it_is_read) {
    Message message = {.kind = MESSAGE_JOIN,
                       .join.name = {"A\x1b\xff"
                                     "da"}};
    uint8_t bytes[MESSAGE_MAX_BYTES];
    assert_true(message_read(&message, bytes, message_write(&message, bytes)));
    assert_string_equal(message.join.name.text, "Ada");
}

TEST(a_counter_widens_across_its_wrap_in_both_directions) {
    assert_int_equal(counter_widen(2, 8, 1020), 1026);
    assert_int_equal(counter_widen(254, 8, 1026), 1022);
    assert_int_equal(counter_widen(255, 8, 0), -1);
}

/* These bytes are the example in docs/protocol.md. If they change, so must PROTOCOL_VERSION. */
TEST(an_input_has_the_documented_bytes) {
    Message message = {.kind = MESSAGE_INPUT,
                       .input = {.sequence = 1,
                                 .ack = 2,
                                 .ack_delay_ms = 3,
                                 .epoch = 4,
                                 .moves = {.from = 5, .count = 3, .each = {0, 15, 15}}}};
    const uint8_t expected[] = {0x09, 0x00, 0x01, 0x20, 0x98, 0x0a, 0x00, 0xc8, 0xd0, 0x05};
    uint8_t bytes[MESSAGE_MAX_BYTES];
    assert_int_equal(message_write(&message, bytes), sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_snapshot_fits_and_comes_back_whole),
        cmocka_unit_test(any_moves_come_back_as_they_were),
        cmocka_unit_test(a_truncated_or_padded_message_is_refused),
        cmocka_unit_test(random_bytes_are_refused_or_read_as_a_message_that_can_be_written),
        cmocka_unit_test(a_value_out_of_its_range_is_not_written),
        cmocka_unit_test(a_name_is_cleaned_as_it_is_read),
        cmocka_unit_test(a_counter_widens_across_its_wrap_in_both_directions),
        cmocka_unit_test(an_input_has_the_documented_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
