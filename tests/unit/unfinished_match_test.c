#include "client/storage/unfinished_match.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <string.h>

static const UnfinishedMatch NONE = {0};
static const UnfinishedMatch DEUCE = {
    LEVEL_LAST_RIVAL, {5, 5, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}}, {{2, 1}, {7, 6}}};

static void assert_loads(void **state, const UnfinishedMatch *expected) {
    const UnfinishedMatch loaded = unfinished_match_load(((Scratch *)*state)->path);
    assert_true(unfinished_match_equal(&loaded, expected));
}

TEST(a_match_comes_back_whole_until_it_is_won) {
    const char *folder = ((Scratch *)*state)->path;
    assert_loads(state, &NONE);
    unfinished_match_save(folder, &DEUCE);
    assert_loads(state, &DEUCE);
    UnfinishedMatch won = DEUCE;
    won.score.points[SIDE_LEFT]++;
    unfinished_match_save(folder, &won);
    assert_int_equal(scratch_count(folder), 0);
}

TEST(a_damaged_note_offers_nothing) {
    static const char *const NOTES[] = {"",
                                        "\1\2\5\3\1\1\1\1\1\3",
                                        "\1\2\5\3\1\1\1\1\1\3\2\2",
                                        "\2\2\5\3\1\1\1\1\1\3\2",
                                        "\1\77\5\3\1\1\1\1\1\3\2",
                                        "\1\2\5\3\77\1\1\1\1\3\2",
                                        "\1\2\5\3\1\1\1\2\1\3\2"};
    scratch_write(state, "unfinished-match", "\1\2\5\3\1\1\1\1\1\3\2", 11);
    assert_loads(state, &(UnfinishedMatch){(Level)2, {5, 3, 1, {1, 1}}, {{1, 1}, {3, 2}}});
    for (size_t i = 0; i < sizeof NOTES / sizeof *NOTES; i++) {
        scratch_write(state, "unfinished-match", NOTES[i], strlen(NOTES[i]));
        assert_loads(state, &NONE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_match_comes_back_whole_until_it_is_won),
        SCRATCH_TEST(a_damaged_note_offers_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
