/* A slice of what tests/bench/rivals_bench.py measures in full, with margins to suit its size. */
#include "tests/tools/ladder.h"
#include "tests/tools/testing.h"

static const uint64_t SEED = 600000;

static double share_won(int rung, BotSkill skill, BotTrick trick, int points) {
    const RivalTrial trial = rival_plays_bot(rung, skill, trick, points, SEED, NULL);
    return tally_percent_won(&trial.tally);
}

TEST(every_rival_sees_at_least_200_ms_late_and_is_rated_above_the_one_before) {
    int below = 0;
    for (Level level = LEVEL_FIRST_RIVAL; level <= LEVEL_LAST_RIVAL; level++) {
        const BarePlayer rival = bare_computer(SIDE_LEFT, level, SEED);
        assert_true(ticks_to_us(ai_sight_delay(&rival.ai)) >= 200 * MILLISECOND);
        assert_in_range(rival.ai.rating, below + 1, RATING_MAX);
        below = rival.ai.rating;
    }
}

TEST(each_rival_beats_the_one_before) {
    for (Level level = LEVEL_FIRST_RIVAL + 1; level <= LEVEL_LAST_RIVAL; level++) {
        const Tally tally = bare_levels_play(level, level - 1, 400, SEED, NULL);
        if (tally_percent_won(&tally) < 54) {
            fail_msg("%s won %.1f%%", level_name(level), tally_percent_won(&tally));
        }
    }
    assert_true(share_won(1, BOT_NOVICE, BOT_NO_TRICK, 1500) <= 35);
    assert_true(share_won(RIVAL_COUNT, BOT_ACE, BOT_NO_TRICK, 200) >= 60);
}

TEST(each_rival_beats_all_those_further_below) {
    for (Level level = LEVEL_FIRST_RIVAL + 2; level <= LEVEL_LAST_RIVAL; level++) {
        for (Level lower = LEVEL_FIRST_RIVAL; lower < level - 1; lower++) {
            const Tally tally = bare_levels_play(level, lower, 200, SEED, NULL);
            if (tally_percent_won(&tally) <= 50) {
                fail_msg("%s lost to %s", level_name(level), level_name(lower));
            }
        }
    }
}

TEST(the_climb_has_no_plateau_and_no_wall) {
    double below = share_won(1, BOT_GOOD, BOT_NO_TRICK, 1200);
    for (int rung = 2; rung <= RIVAL_COUNT; rung++) {
        const double share = share_won(rung, BOT_GOOD, BOT_NO_TRICK, 1200);
        if (share - below < 4 || share - below > 17) {
            fail_msg("rival %d: from %.1f%% to %.1f%%", rung, below, share);
        }
        below = share;
    }
}

TEST(each_rival_leads_in_a_habit_of_its_own) {
    HabitTrace traces[RIVAL_COUNT];
    for (int i = 0; i < RIVAL_COUNT; i++) {
        traces[i] = rival_plays_bot(i + 1, BOT_ACE, BOT_NO_TRICK, 300, SEED, NULL).habits;
    }
    for (Habit habit = 0; habit < HABIT_COUNT; habit++) {
        for (int other = 0; other < RIVAL_COUNT; other++) {
            if (habit_percent(&traces[other], habit) > habit_percent(&traces[habit], habit)) {
                fail_msg("rival %d leads in: %s", other + 1, habit_description(habit));
            }
        }
    }
}

TEST(playing_to_each_hint_wins_more_points) {
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const double gain = share_won(rung, hint_skill(rung), BOT_NO_TRICK, 800) -
                            share_won(rung, hint_skill(rung), hint_trick(rung), 800);
        if (gain < (rung < 4 ? 2 : 11)) {
            fail_msg("rival %d: gained %.1f", rung, gain);
        }
    }
}

TEST(tells_are_true_and_a_bot_that_reads_them_wins_more_points) {
    TellTrace tells = {0};
    double gain = 0;
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const BotSkill skill = hint_skill(rung);
        const RivalTrial usual = rival_plays_bot(rung, skill, BOT_NO_TRICK, 300, SEED, NULL);
        tell_trace_add(&tells, &usual.tells);
        gain += tally_percent_won(&usual.tally) - share_won(rung, skill, BOT_READS_TELL, 300);
    }
    assert_true(tell_percent_told(&tells) > 25);
    assert_true(tell_percent_true(&tells) >= 95);
    assert_true(gain / RIVAL_COUNT >= 3);
}

TEST(five_matches_put_the_bots_in_order_and_make_the_next_one_close) {
    const RatingTrials trial = rate_bots(1, &(Random){SEED}, NULL);
    assert_true(trial.percent_in_order == 100);
    Tally last = {0};
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        assert_true(trial.mean[skill] <= RATING_MAX);
        tally_add(&last, &trial.last[skill]);
    }
    assert_in_range((int)tally_percent_won(&last), 40, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rival_sees_at_least_200_ms_late_and_is_rated_above_the_one_before),
        cmocka_unit_test(each_rival_beats_the_one_before),
        cmocka_unit_test(each_rival_beats_all_those_further_below),
        cmocka_unit_test(the_climb_has_no_plateau_and_no_wall),
        cmocka_unit_test(each_rival_leads_in_a_habit_of_its_own),
        cmocka_unit_test(playing_to_each_hint_wins_more_points),
        cmocka_unit_test(tells_are_true_and_a_bot_that_reads_them_wins_more_points),
        cmocka_unit_test(five_matches_put_the_bots_in_order_and_make_the_next_one_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
