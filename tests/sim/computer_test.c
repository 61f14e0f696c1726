/* A slice of the tournament that tests/bench/computer_bench.py plays in full. */
#include "tests/sim/duel.h"
#include "tests/tools/bare_match.h"
#include "tests/tools/testing.h"

static const uint64_t SEED = 500000;

static void assert_wins(const Tally *tally, double low, double high, Duel duel) {
    const double won = tally_percent_won(tally);
    if (won < low || won > high) {
        fail_msg("%s v %s, trick %d, seed %llu: %.1f%% is outside %.0f-%.0f%%",
                 level_name(duel.level), bot_skill_name(duel.skill), (int)duel.trick,
                 (unsigned long long)duel.seed, won, low, high);
    }
}

TEST(each_level_is_an_even_and_steady_match_for_its_bot) {
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        const Duel duel = {.level = (Level)(LEVEL_EASY + skill),
                           .skill = skill,
                           .link = skill % 2 ? "lan" : "ocean",
                           .points = 400,
                           .seed = SEED + skill};
        const DuelResult result = duel_run(duel);
        assert_wins(&result.computer, 40, 60, duel);
        assert_in_range(tally_median_rally(&result.computer), 4, 15);
        assert_in_range(tally_longest_rally(&result.computer), 1, 200);
        assert_true(tally_turns_per_second(&result.computer) < 3);
        assert_true(tally_percent_moving(&result.bot) >= 50);
    }
}

TEST(the_first_and_last_rivals_keep_their_strength_through_a_real_link) {
    const Duel first = {
        .level = LEVEL_FIRST_RIVAL, .skill = BOT_NOVICE, .points = 200, .seed = SEED};
    const Duel last = {
        .level = LEVEL_LAST_RIVAL, .skill = BOT_ACE, .link = "city", .points = 100, .seed = SEED};
    DuelResult result = duel_run(first);
    assert_wins(&result.computer, 15, 35, first);
    result = duel_run(last);
    assert_wins(&result.computer, 60, 95, last);
}

TEST(a_rivals_tell_reaches_the_screen_true_and_in_time_and_a_level_gives_none) {
    Duel duel = {.level = rival_level(4), .skill = BOT_GOOD, .points = 40, .seed = SEED};
    for (int far = 0; far <= 1; far++) {
        duel.link = far ? "ocean" : "lan";
        const TellTrace tells = duel_run(duel).tells;
        assert_true(tell_percent_told(&tells) > 50);
        assert_true(tell_percent_true(&tells) >= 95);
        assert_true(tell_mean_lead_ms(&tells) > 300);
    }
    duel.level = LEVEL_EXPERT;
    assert_int_equal(duel_run(duel).tells.told, 0);
}

TEST(each_level_beats_the_one_below) {
    for (Level level = LEVEL_NORMAL; level <= LEVEL_EXPERT; level++) {
        const Tally tally = bare_levels_play(level, level - 1, 400, SEED, NULL);
        assert_wins(&tally, 65, 100, (Duel){.level = level, .seed = SEED});
        assert_true(tally_turns_per_second(&tally) < 3);
    }
}

TEST(adaptive_finds_the_weakest_and_the_strongest_on_a_bad_link) {
    for (BotSkill skill = BOT_NOVICE; skill <= BOT_ACE; skill += BOT_ACE) {
        const Duel duel = {.level = LEVEL_ADAPTIVE,
                           .skill = skill,
                           .link = "awful",
                           .warm_up_matches = 1,
                           .matches = 10,
                           .points = 400,
                           .seed = SEED};
        const DuelResult result = duel_run(duel);
        assert_wins(&result.computer, 45, 55, duel);
    }
}

TEST(cheap_tricks_do_not_pay_against_hard) {
    for (BotTrick trick = BOT_STANDS_STILL; trick <= BOT_MIRRORS; trick++) {
        const Duel duel = {
            .level = LEVEL_HARD, .skill = BOT_CASUAL, .trick = trick, .points = 200, .seed = SEED};
        const DuelResult result = duel_run(duel);
        assert_wins(&result.bot, 0, 30, duel);
    }
}

TEST(a_stand_in_is_about_as_good_as_the_player_who_left) {
    for (BotSkill skill = BOT_NOVICE; skill <= BOT_GOOD; skill += BOT_GOOD) {
        const Duel duel = {.skill = skill, .stand_in_after = 8, .points = 250, .seed = SEED};
        const DuelResult result = duel_run(duel);
        assert_wins(&result.computer, 36, 64, duel);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_an_even_and_steady_match_for_its_bot),
        cmocka_unit_test(the_first_and_last_rivals_keep_their_strength_through_a_real_link),
        cmocka_unit_test(a_rivals_tell_reaches_the_screen_true_and_in_time_and_a_level_gives_none),
        cmocka_unit_test(each_level_beats_the_one_below),
        cmocka_unit_test(adaptive_finds_the_weakest_and_the_strongest_on_a_bad_link),
        cmocka_unit_test(cheap_tricks_do_not_pay_against_hard),
        cmocka_unit_test(a_stand_in_is_about_as_good_as_the_player_who_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
