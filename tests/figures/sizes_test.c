/* The figures for a player's traffic and a replay's size must grow when either is wasteful. */
#include "client/storage/replay.h"
#include "tests/sim/recording.h"
#include "tests/sim/traffic.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>

enum { SECONDS = 120 };

static Steering (*const HANDS[])(Player *, const RenderState *) = {steer_with_keys,
                                                                   steer_with_a_mouse};

static bool send_twice(Player *player, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    connection_send(player->connection, bytes, message_write(message, bytes));
    return true;
}

TEST(a_client_that_sends_everything_twice_doubles_the_traffic_up) {
    for (size_t i = 0; i < sizeof HANDS / sizeof *HANDS; i++) {
        const PlayerTraffic sound = traffic_measure((PlayerOptions){.steer = HANDS[i]}, SECONDS);
        const PlayerTraffic broken =
            traffic_measure((PlayerOptions){.steer = HANDS[i], .tamper = send_twice}, SECONDS);
        assert_in_range(100 * broken.messages_up / sound.messages_up, 180, 220);
        assert_in_range(100 * broken.bytes_up / sound.bytes_up, 180, 220);
        assert_in_range(100 * broken.bytes_down / sound.bytes_down, 85, 115);
    }
}

static bool beg_for_snapshots(Player *player, Message *message) {
    (void)player;
    if (message->kind == MESSAGE_INPUT) {
        message->input.starved = true;
    }
    return true;
}

TEST(a_client_that_asks_for_a_reply_to_every_input_adds_to_the_traffic_down) {
    for (size_t i = 0; i < sizeof HANDS / sizeof *HANDS; i++) {
        const PlayerTraffic sound = traffic_measure((PlayerOptions){.steer = HANDS[i]}, SECONDS);
        const PlayerTraffic broken = traffic_measure(
            (PlayerOptions){.steer = HANDS[i], .tamper = beg_for_snapshots}, SECONDS);
        assert_true(broken.messages_down > 1.3 * sound.messages_down);
        assert_true(broken.bytes_down > 1.2 * sound.bytes_down);
    }
}

static void record_as_drawn(Recording *recording, const RenderState *render) {
    recorder_frame(recording->recorder, render);
}

/* No frame lies on a line between its neighbours, so the recorder must keep them all. */
static void record_trembling(Recording *recording, const RenderState *render) {
    RenderState drawn = *render;
    drawn.seats[SIDE_LEFT].paddle_y += (float)random_between(recording->context, -4, 4);
    recorder_frame(recording->recorder, &drawn);
}

static size_t replay_size(void **state, void (*record)(Recording *, const RenderState *)) {
    Recording recording = {.recorder = recorder_create(scratch_path(state, "").path),
                           .points = 3,
                           .record = record,
                           .context = &(Random){1}};
    size_t size = 0;
    free(file_read(recording_make(&recording), 100000000, &size));
    recorder_destroy(recording.recorder);
    return size;
}

TEST(a_replay_that_must_keep_every_frame_is_larger) {
    const size_t sound = replay_size(state, record_as_drawn);
    assert_true(sound > 0 && replay_size(state, record_trembling) > 2 * sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_sends_everything_twice_doubles_the_traffic_up),
        cmocka_unit_test(a_client_that_asks_for_a_reply_to_every_input_adds_to_the_traffic_down),
        SCRATCH_TEST(a_replay_that_must_keep_every_frame_is_larger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
