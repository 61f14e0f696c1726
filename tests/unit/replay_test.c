/* Each fixture is a match that bots played, saved in one format. None may ever be made again. */
#include "client/storage/replay_format.h"
#include "client/storage/replay_list.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <string.h>

#define FIXTURE TESTS_FOLDER "/fixtures/version-1" REPLAY_EXTENSION

enum { VERSION_OFFSET = 8, FRAME_US = 16667 };

static Replay *open_fixture(void) {
    FileProblem problem;
    Replay *replay = replay_open(FIXTURE, &problem);
    assert_non_null(replay);
    return replay;
}

static uint8_t *read_fixture(size_t *size) {
    uint8_t *bytes = file_read(FIXTURE, 100000, size);
    assert_non_null(bytes);
    return bytes;
}

static void assert_refused(const uint8_t *bytes, size_t size, FileFault fault) {
    FileProblem problem;
    assert_null(replay_decode(bytes, size, &problem));
    assert_int_equal(problem.fault, fault);
}

static uint32_t digest(uint32_t so_far, const RenderState *render) {
    const float places[] = {render->ball_x, render->ball_y, render->seats[0].paddle_y,
                            render->seats[1].paddle_y};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        so_far = 31 * so_far + (uint32_t)(int32_t)(places[i] * 2048);
    }
    return 31 * so_far + render->cues + 256 * (uint32_t)render->phase;
}

TEST(a_replay_from_the_first_release_shows_the_same_match_on_any_machine) {
    Replay *replay = open_fixture();
    const ReplayInfo *info = replay_info(replay);
    assert_string_equal(info->names[SIDE_RIGHT].text, "Бот №2");
    assert_int_equal(info->ended_s, 1798804286);
    assert_int_equal(info->own, SIDE_RIGHT);
    assert_true(rules_equal(info->rules, rules_resolve((Rules){0}, 0)));
    int hits = 0;
    int misses[2] = {0};
    uint32_t frames = 0;
    const RenderState *render = NULL;
    while (replay_position(replay) < info->length_us) {
        render = replay_advance(replay, FRAME_US);
        hits += (render->cues & CUE_HIT) != 0;
        if ((render->cues & CUE_MISS) != 0) {
            misses[render->contact_side]++;
        }
        assert_int_equal(render->score.points[SIDE_LEFT], misses[SIDE_RIGHT]);
        assert_int_equal(render->score.points[SIDE_RIGHT], misses[SIDE_LEFT]);
        frames = digest(frames, render);
    }
    render = replay_advance(replay, 0);
    const Score score = {.target = 11, .points = {11, 8}};
    assert_true(score_equal(render->score, score));
    assert_true(score_equal(info->score, score));
    assert_int_equal(render->phase, PHASE_OVER);
    assert_int_equal(render->winner, SIDE_LEFT);
    assert_int_equal(render->longest_rally, 18);
    assert_int_equal(hits, 194);
    assert_int_equal(frames, 0xE1D3A0D0);
    replay_close(replay);
}

TEST(a_replay_in_format_2_keeps_its_rules) {
    Replay *replay =
        replay_open(TESTS_FOLDER "/fixtures/version-2" REPLAY_EXTENSION, &(FileProblem){0});
    assert_non_null(replay);
    const Rules rules = {3, 1, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}};
    assert_true(rules_equal(replay_info(replay)->rules, rules));
    const RenderState *render = replay_advance(replay, replay_info(replay)->length_us);
    assert_true(rules_equal(render->rules, rules));
    assert_int_equal(render->phase, PHASE_OVER);
    assert_int_equal(render->winner, score_winner(replay_info(replay)->score));
    assert_int_not_equal(render->winner, SIDE_NONE);
    replay_close(replay);
}

TEST(seeking_gives_the_picture_that_playing_does_without_its_cues) {
    Replay *played = open_fixture();
    Replay *sought = open_fixture();
    for (int step = 0; step < 50; step++) {
        RenderState expected = *replay_advance(played, 4321 * MILLISECOND);
        expected.cues = 0;
        replay_seek(sought, step % 2 == 0 ? NEVER : -1);
        replay_seek(sought, replay_position(played));
        const RenderState *render = replay_advance(sought, 0);
        assert_int_equal(digest(0, render), digest(0, &expected));
        assert_true(score_equal(render->score, expected.score));
    }
    replay_close(played);
    replay_close(sought);
}

static int points_played(Replay *replay) {
    const Score score = replay_advance(replay, 0)->score;
    return score.points[SIDE_LEFT] + score.points[SIDE_RIGHT];
}

TEST(skipping_visits_each_point_just_before_its_serve) {
    Replay *replay = open_fixture();
    for (int point = 0; point < 19; point++) {
        replay_seek_point(replay, true);
        assert_int_equal(points_played(replay), point);
    }
    assert_true((replay_advance(replay, 3 * SECOND)->cues & CUE_SERVE) != 0);
    for (int point = 18; point >= 0; point--) {
        replay_seek_point(replay, false);
        assert_int_equal(points_played(replay), point);
    }
    replay_seek_point(replay, false);
    assert_int_equal(replay_position(replay), 0);
    replay_close(replay);
}

TEST(a_changed_cut_or_lengthened_file_is_called_damaged) {
    size_t size = 0;
    uint8_t *bytes = read_fixture(&size);
    for (size_t at = VERSION_OFFSET + 1; at < size; at += at < 64 || at > size - 200 ? 1 : 197) {
        assert_refused(bytes, at, FILE_REPLAY_DAMAGED);
        bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_refused(bytes, size, FILE_REPLAY_DAMAGED);
        bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_refused(bytes, 0, FILE_REPLAY_DAMAGED);
    assert_refused(bytes, size + 1, FILE_REPLAY_DAMAGED);
    free(bytes);
}

TEST(a_newer_foreign_or_missing_file_is_named_as_such) {
    assert_refused((const uint8_t *)"PONGPLAY\x03", VERSION_OFFSET + 1, FILE_REPLAY_NEWER);
    assert_refused((const uint8_t *)"\x89PNG", 4, FILE_REPLAY_FOREIGN);
    FileProblem problem;
    const Scratch missing = scratch_path(state, "missing");
    assert_null(replay_open(missing.path, &problem));
    assert_string_equal(problem.path, missing.path);
}

TEST(the_checksum_is_the_standard_one) {
    assert_int_equal(replay_data_checksum((const uint8_t *)"123456789", 9), 0xCBF43926);
}

TEST(a_match_past_the_limit_is_given_up) {
    ReplayData data = {0};
    const RenderState render = {.phase = PHASE_RALLY};
    assert_true(replay_data_add(&data, &render, 0) &&
                replay_data_add(&data, &render, REPLAY_LENGTH_US));
    assert_false(replay_data_add(&data, &render, SECOND));
    replay_data_free(&data);
}

TEST(the_list_is_newest_first_and_a_bad_file_spoils_only_its_row) {
    size_t size = 0;
    uint8_t *bytes = read_fixture(&size);
    scratch_write(state, "2027-01-02" REPLAY_EXTENSION, bytes, 20);
    scratch_write(state, "2027-01-03" REPLAY_EXTENSION, bytes, size);
    scratch_write(state, "2027-01-01.PONGREPLAY", "PONGPLAY\x03", VERSION_OFFSET + 1);
    scratch_write(state, "2027-01-04" REPLAY_EXTENSION ".12.tmp", bytes, size);
    free(bytes);
    FileProblem problem;
    ReplayList *list = replay_list_open(scratch_path(state, "").path, &problem);
    assert_int_equal(replay_list_count(list), 3);
    assert_int_equal(replay_list_row(list, 0)->fault, FILE_FINE);
    assert_int_equal(replay_list_row(list, 0)->info.score.points[SIDE_RIGHT], 8);
    assert_int_equal(replay_list_row(list, 1)->fault, FILE_REPLAY_DAMAGED);
    assert_int_equal(replay_list_row(list, 2)->fault, FILE_REPLAY_NEWER);
    replay_list_close(list);

    list = replay_list_open(scratch_path(state, "missing").path, &problem);
    assert_int_equal(replay_list_count(list), 0);
    replay_list_close(list);
}

TEST(the_list_calls_a_replay_damaged_wherever_it_was_cut) {
    size_t size = 0;
    uint8_t *bytes = read_fixture(&size);
    for (size_t cut = 1; cut < size; cut += cut < 256 || cut > size - 1010 ? 1 + cut / 256 : 1000) {
        scratch_write(state, "cut" REPLAY_EXTENSION, bytes, cut);
        ReplayList *list = replay_list_open(scratch_path(state, "").path, &(FileProblem){0});
        assert_int_equal(replay_list_row(list, 0)->fault, FILE_REPLAY_DAMAGED);
        replay_list_close(list);
    }
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_replay_from_the_first_release_shows_the_same_match_on_any_machine),
        SCRATCH_TEST(a_replay_in_format_2_keeps_its_rules),
        SCRATCH_TEST(seeking_gives_the_picture_that_playing_does_without_its_cues),
        SCRATCH_TEST(skipping_visits_each_point_just_before_its_serve),
        SCRATCH_TEST(a_changed_cut_or_lengthened_file_is_called_damaged),
        SCRATCH_TEST(a_newer_foreign_or_missing_file_is_named_as_such),
        SCRATCH_TEST(the_checksum_is_the_standard_one),
        SCRATCH_TEST(a_match_past_the_limit_is_given_up),
        SCRATCH_TEST(the_list_calls_a_replay_damaged_wherever_it_was_cut),
        SCRATCH_TEST(the_list_is_newest_first_and_a_bad_file_spoils_only_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
