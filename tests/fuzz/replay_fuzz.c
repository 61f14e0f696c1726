/* Any bytes are refused or can be played. Random bytes never pass a checksum, so the input also
 * describes a match, which is recorded, damaged, and given a checksum that fits the damage. */
#include "client/storage/replay_format.h"
#include "tests/fuzz/fuzz.h"

static void play(Replay *replay) {
    const Micros length_us = replay_info(replay)->length_us;
    REQUIRE(fuzz_is_clean(&replay_info(replay)->names[SIDE_LEFT]));
    replay_seek_point(replay, true);
    replay_seek_point(replay, false);
    const RenderState *render = replay_advance(replay, length_us / 3);
    REQUIRE(render->phase <= PHASE_OVER && render->seats[SIDE_LEFT].stance < STANCE_COUNT);
    REQUIRE(replay_advance(replay, NEVER)->time_us == length_us);
}

static bool open_and_play(const uint8_t *bytes, size_t size) {
    FileProblem problem;
    Replay *replay = replay_decode(bytes, size, &problem);
    const bool opened = replay != NULL;
    if (opened) {
        play(replay);
    }
    replay_close(replay);
    return opened;
}

static uint8_t *record(Choices *choices, size_t *size) {
    ReplayData data = {0};
    RenderState render = {.phase = PHASE_RALLY};
    float speed = 0;
    for (int frames = 1 + choose(choices, 16); frames > 0; frames--) {
        const int event = choose_byte(choices);
        speed = event % 2 == 1 ? (float)(choose(choices, 2048) - 1024) : speed;
        render.ball_x += speed;
        render.seats[SIDE_LEFT].paddle_y += speed;
        render.cues = (unsigned)event & CUE_SERVE;
        REQUIRE(replay_data_add(&data, &render, (event >> 2) * 4 * MILLISECOND));
    }
    uint8_t *bytes = replay_data_encode(&data, size);
    replay_data_free(&data);
    return bytes;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == 'P') {
        open_and_play(data, size);
        return 0;
    }
    Choices choices = {data, size};
    size_t length = 0;
    uint8_t *bytes = record(&choices, &length);
    const size_t checked = length - sizeof(uint32_t);
    const bool intact = choices.left == 0;
    while (choices.left > 0) {
        const int place = choose(&choices, (int)checked);
        bytes[place] = (uint8_t)choose_byte(&choices);
    }
    const uint32_t checksum = replay_data_checksum(bytes, checked);
    for (size_t i = 0; i < sizeof checksum; i++) {
        bytes[checked + i] = (uint8_t)(checksum >> 8 * i);
    }
    REQUIRE(open_and_play(bytes, length) || !intact);
    free(bytes);
    return 0;
}
