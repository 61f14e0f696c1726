/* Each figure about the rivals and the rating must move when the computer is broken in the way that
 * it measures. rivals_test.c has the sound controls that are not here. */
#include "server/ai/rivals.h"
#include "tests/tools/ladder.h"
#include "tests/tools/testing.h"

static const uint64_t SEED = 800000;

static double share_won(int rung, BotSkill skill, BotTrick trick, int points, Sabotage *sabotage) {
    const RivalTrial trial = rival_plays_bot(rung, skill, trick, points, SEED, sabotage);
    return tally_percent_won(&trial.tally);
}

static void play_as_the_one_before(Ai *computer) {
    play_with_traits(computer, rival_traits(computer->level - 1));
}

static void play_as_pip(Ai *computer) {
    play_with_traits(computer, rival_traits(LEVEL_FIRST_RIVAL));
}

static void play_as_apex(Ai *computer) {
    play_with_traits(computer, rival_traits(LEVEL_LAST_RIVAL));
}

TEST(a_rival_that_is_no_better_than_the_one_before_wins_only_half) {
    for (Level level = LEVEL_FIRST_RIVAL + 1; level <= LEVEL_LAST_RIVAL; level++) {
        const Tally tally = bare_levels_play(level, level - 1, 300, SEED, play_as_the_one_before);
        assert_in_range(tally_percent_won(&tally), 42, 57);
    }
}

TEST(the_first_and_last_rivals_miss_their_targets_when_they_change_places) {
    assert_true(share_won(1, BOT_NOVICE, BOT_NO_TRICK, 100, play_as_apex) > 80);
    assert_true(share_won(RIVAL_COUNT, BOT_ACE, BOT_NO_TRICK, 100, play_as_pip) < 20);
}

/* Takes away the one trait from which the rival's habit comes. */
static void lose_the_habit(Ai *computer) {
    Traits *traits = &computer->traits;
    switch ((Habit)(level_rung(computer->level) - 1)) {
    case HABIT_STAYS_PUT:
        traits->recovery = 1;
        break;
    case HABIT_SHADOWS_BALL:
        traits->quirks.horizon_ticks = 0;
        break;
    case HABIT_WAITS_HIGH:
        traits->quirks.home = 0;
        break;
    case HABIT_USES_TIP:
        traits->attack = 0;
        break;
    case HABIT_WAITS_CENTRED:
        traits->recovery = 0;
        break;
    case HABIT_EXPECTS_REPEAT:
        traits->quirks.expects_repeat = 0;
        break;
    case HABIT_COMMITS_LATE:
        traits->quirks.bluff = 0;
        break;
    default:
        traits->reading = 0;
    }
}

static double habit_of_its_rival(Habit habit, Sabotage *sabotage) {
    const RivalTrial trial =
        rival_plays_bot((int)habit + 1, BOT_ACE, BOT_NO_TRICK, 500, SEED, sabotage);
    return habit_percent(&trial.habits, habit);
}

TEST(each_habit_fades_with_the_trait_that_it_comes_from) {
    for (Habit habit = 0; habit < HABIT_COUNT; habit++) {
        const double sound = habit_of_its_rival(habit, NULL);
        const double broken = habit_of_its_rival(habit, lose_the_habit);
        if (broken > sound - 8) {
            fail_msg("%s: from %.1f%% to %.1f%%", habit_description(habit), sound, broken);
        }
    }
}

/* It reads the hinted ball well and every other badly, and means what it shows. */
static void reverse_the_weakness(Ai *computer) {
    Traits *traits = &computer->traits;
    if (traits->quirks.blind_spot != BLIND_TO_NOTHING) {
        traits->misjudgement = 200;
        traits->quirks.blind_misjudgement = 3;
        traits->quirks.composure = 0;
    }
    traits->quirks.bluff = 0;
}

static double gain_from_hint(int hint, int rung, Sabotage *sabotage) {
    return share_won(rung, hint_skill(hint), BOT_NO_TRICK, 400, sabotage) -
           share_won(rung, hint_skill(hint), hint_trick(hint), 400, sabotage);
}

TEST(a_hint_that_is_wrong_about_its_rival_gains_too_little) {
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const double gain = gain_from_hint(rung, rung, reverse_the_weakness);
        if (gain >= 5) {
            fail_msg("rival %d: gained %.1f", rung, gain);
        }
    }
}

static void share_apexs_weakness(Ai *computer) {
    computer->traits.quirks.blind_spot = BLIND_TO_FEINT;
    computer->traits.quirks.blind_misjudgement = 1000;
    computer->traits.quirks.composure = 0;
}

TEST(a_hint_pays_against_another_rival_that_shares_the_weakness) {
    const int other = RIVAL_COUNT - 1;
    assert_true(gain_from_hint(RIVAL_COUNT, other, share_apexs_weakness) >
                gain_from_hint(RIVAL_COUNT, other, NULL) + 15);
}

static void never_move(Ai *computer) {
    computer->traits.speed = 0.001F;
}

static RatingTrials rate(Sabotage *sabotage) {
    return rate_bots(4, &(Random){SEED}, sabotage);
}

TEST(a_computer_that_does_not_play_at_its_rating_skews_the_ratings_and_the_last_match) {
    const RatingTrials sound = rate(NULL);
    const RatingTrials broken = rate(play_as_normal);
    assert_true(sound.percent_in_order == 100);
    assert_true(broken.mean[BOT_NOVICE] < sound.mean[BOT_NOVICE] - 150);
    assert_true(broken.mean[BOT_ACE] > sound.mean[BOT_ACE] + 150);
    assert_true(tally_percent_won(&broken.last[BOT_NOVICE]) > 60);
    assert_true(tally_percent_won(&broken.last[BOT_ACE]) < 40);
}

TEST(a_computer_that_loses_to_everyone_does_not_put_the_bots_in_order) {
    assert_true(rate(never_move).percent_in_order < 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rival_that_is_no_better_than_the_one_before_wins_only_half),
        cmocka_unit_test(the_first_and_last_rivals_miss_their_targets_when_they_change_places),
        cmocka_unit_test(each_habit_fades_with_the_trait_that_it_comes_from),
        cmocka_unit_test(a_hint_that_is_wrong_about_its_rival_gains_too_little),
        cmocka_unit_test(a_hint_pays_against_another_rival_that_shares_the_weakness),
        cmocka_unit_test(
            a_computer_that_does_not_play_at_its_rating_skews_the_ratings_and_the_last_match),
        cmocka_unit_test(a_computer_that_loses_to_everyone_does_not_put_the_bots_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
