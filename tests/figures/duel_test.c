/* Each figure of the computer's tournament must move when the computer or the bot is broken in the
 * way that it measures. computer_test.c has the sound controls that are not here. */
#include "server/lobby/state.h"
#include "tests/sim/duel.h"
#include "tests/tools/testing.h"

static const uint64_t SEED = 700000;

static DuelResult play(Duel duel) {
    duel.seed = SEED;
    return duel_run(duel);
}

static Tally computer_in(Duel duel) {
    return play(duel).computer;
}

static double share_won(Duel duel) {
    const Tally computer = computer_in(duel);
    return tally_percent_won(&computer);
}

static void misjudge_wildly(Ai *computer) {
    computer->traits.misjudgement = 1000;
}

static void play_at_the_top_of_the_scale(Ai *computer) {
    play_with_traits(computer, traits_at(SKILL_MAX));
}

TEST(a_level_that_is_too_weak_or_too_strong_leaves_its_share_on_either_link) {
    Duel duel = {.level = LEVEL_NORMAL, .skill = BOT_CASUAL, .points = 40};
    for (int bad = 0; bad < 2; bad++) {
        duel.link = bad ? "awful" : "lan";
        duel.sabotage = misjudge_wildly;
        assert_true(share_won(duel) < 25);
        duel.sabotage = play_at_the_top_of_the_scale;
        assert_true(share_won(duel) > 75);
    }
}

TEST(a_computer_that_cannot_keep_a_rally_going_has_a_short_median) {
    const Tally computer = computer_in((Duel){
        .level = LEVEL_NORMAL, .skill = BOT_CASUAL, .points = 30, .sabotage = misjudge_wildly});
    assert_in_range(tally_median_rally(&computer), 0, 3);
}

static void never_miss(Ai *computer) {
    play_with_traits(computer, (Traits){.delay_ms = 30, .speed = 1, .recovery = 1});
}

/* Knows where the ball will land. It gives up after 210 returns at 0-0, and otherwise at once. */
static Steering hold_one_long_rally(Player *player, const RenderState *last) {
    if (last->phase != PHASE_RALLY) {
        return (Steering){0};
    }
    const Match *match = &player->world->lobby->links[player->link].member->court->match;
    const float landing_y = to_units(flight_end(&match_last_event(match)->flight).y);
    const bool holds =
        last->rally < 210 && score_equal(last->score, (Score){.target = last->score.target});
    return (Steering){holds ? landing_y : landing_y < MIDDLE_Y ? 2 * MIDDLE_Y : 0, 1};
}

TEST(one_rally_that_will_not_end_shows_as_the_longest_and_not_in_the_median) {
    const Tally computer = computer_in((Duel){
        .level = LEVEL_EXPERT, .points = 1, .sabotage = never_miss, .steer = hold_one_long_rally});
    assert_in_range(tally_longest_rally(&computer), 210, 212);
    assert_in_range(tally_median_rally(&computer), 0, 3);
}

static void tremble(Ai *computer) {
    computer->hand.velocity = computer->clock / 8 % 2 == 0 ? 5 : -5;
}

TEST(a_paddle_that_trembles_turns_too_often) {
    const Tally computer = computer_in(
        (Duel){.level = LEVEL_NORMAL, .skill = BOT_CASUAL, .points = 10, .sabotage = tremble});
    assert_true(tally_turns_per_second(&computer) > 3);
}

static Steering move_only_for_an_incoming_ball(Player *player, const RenderState *last) {
    const Steering steering = bot_steer(&player->bot, last);
    return player->bot.direction > 0 ? steering : (Steering){0};
}

TEST(a_bot_that_rests_between_its_returns_moves_in_too_few_frames) {
    const DuelResult result = play((Duel){.level = LEVEL_NORMAL,
                                          .skill = BOT_CASUAL,
                                          .points = 20,
                                          .steer = move_only_for_an_incoming_ball});
    assert_in_range(tally_percent_moving(&result.bot), 10, 49);
}

TEST(a_level_that_is_no_better_than_the_one_below_wins_only_half) {
    const Tally tally = bare_levels_play(LEVEL_HARD, LEVEL_NORMAL, 400, SEED, play_as_normal);
    assert_in_range(tally_percent_won(&tally), 42, 58);
}

static void never_adapt(Ai *computer) {
    computer->adaptive = adaptive_start();
}

TEST(an_adaptive_that_does_not_adapt_beats_the_novice_and_loses_to_the_ace) {
    static const Duel COLUMNS[] = {{.warm_up_matches = 1},
                                   {.warm_up_matches = 2, .matches = 6},
                                   {.warm_up_matches = 1, .matches = 4, .link = "awful"}};
    for (size_t i = 0; i < sizeof COLUMNS / sizeof *COLUMNS; i++) {
        Duel duel = COLUMNS[i];
        duel.level = LEVEL_ADAPTIVE;
        duel.points = 60;
        duel.sabotage = never_adapt;
        duel.skill = BOT_NOVICE;
        assert_true(share_won(duel) > 60);
        duel.skill = BOT_ACE;
        assert_true(share_won(duel) < 40);
    }
}

TEST(a_stand_in_that_ignores_how_its_player_played_is_no_match_for_an_ace) {
    assert_true(
        share_won((Duel){
            .skill = BOT_ACE, .stand_in_after = 10, .points = 40, .sabotage = play_as_normal}) <
        30);
}

static void wake_late(Ai *computer) {
    computer->classic.wake_distance = 100 * UNIT;
}

TEST(a_classic_that_wakes_late_wins_less_and_turns_less) {
    Duel duel = {.level = LEVEL_CLASSIC, .skill = BOT_NOVICE, .points = 100};
    const Tally sound = computer_in(duel);
    duel.sabotage = wake_late;
    const Tally broken = computer_in(duel);
    assert_true(tally_percent_won(&broken) < tally_percent_won(&sound) - 20);
    assert_true(tally_turns_per_second(&broken) < 0.85 * tally_turns_per_second(&sound));
}

static void barely_move(Ai *computer) {
    computer->traits.speed = 0.01F;
}

TEST(each_cheap_trick_pays_against_a_computer_that_barely_moves) {
    for (BotTrick trick = BOT_STANDS_STILL; trick <= BOT_MIRRORS; trick++) {
        const DuelResult result = play((Duel){.level = LEVEL_HARD,
                                              .skill = BOT_CASUAL,
                                              .trick = trick,
                                              .points = 60,
                                              .sabotage = barely_move});
        assert_true(tally_percent_won(&result.bot) > 35);
    }
}

static void never_attack(Ai *computer) {
    computer->traits.attack = 0;
}

static void never_read(Ai *computer) {
    computer->traits.reading = 0;
}

static void never_deceive(Ai *computer) {
    computer->traits.deception = 0;
}

/* Only the benchmark plays enough points to tell a loss of 2 in 100 from none. On one seed, though,
 * a switch that has nothing to take away changes no stroke. */
static bool switch_changes_play(Technique technique, Sabotage *sabotage) {
    Duel duel = {.level = LEVEL_EXPERT, .skill = BOT_ACE, .points = 1, .sabotage = sabotage};
    const Tally with = computer_in(duel);
    duel.without = technique;
    const Tally without = computer_in(duel);
    return with.won != without.won || with.points != without.points ||
           with.moving_us != without.moving_us;
}

TEST(switching_off_a_technique_that_is_never_used_loses_nothing) {
    static Sabotage *const NEVER_USES[] = {[TECHNIQUE_ATTACK] = never_attack,
                                           [TECHNIQUE_READING] = never_read,
                                           [TECHNIQUE_DECEPTION] = never_deceive};
    for (Technique technique = TECHNIQUE_ATTACK; technique <= TECHNIQUE_DECEPTION; technique++) {
        assert_true(switch_changes_play(technique, NULL));
        assert_false(switch_changes_play(technique, NEVER_USES[technique]));
    }
}

static void lean_the_wrong_way(Ai *computer) {
    computer->traits.reading = -3;
}

TEST(a_technique_that_does_harm_shows_as_a_gain_when_it_is_switched_off) {
    Duel duel = {
        .level = LEVEL_EXPERT, .skill = BOT_ACE, .points = 150, .sabotage = lean_the_wrong_way};
    const double with = share_won(duel);
    duel.without = TECHNIQUE_READING;
    assert_true(with - share_won(duel) < -15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_that_is_too_weak_or_too_strong_leaves_its_share_on_either_link),
        cmocka_unit_test(a_computer_that_cannot_keep_a_rally_going_has_a_short_median),
        cmocka_unit_test(one_rally_that_will_not_end_shows_as_the_longest_and_not_in_the_median),
        cmocka_unit_test(a_paddle_that_trembles_turns_too_often),
        cmocka_unit_test(a_bot_that_rests_between_its_returns_moves_in_too_few_frames),
        cmocka_unit_test(a_level_that_is_no_better_than_the_one_below_wins_only_half),
        cmocka_unit_test(an_adaptive_that_does_not_adapt_beats_the_novice_and_loses_to_the_ace),
        cmocka_unit_test(a_stand_in_that_ignores_how_its_player_played_is_no_match_for_an_ace),
        cmocka_unit_test(a_classic_that_wakes_late_wins_less_and_turns_less),
        cmocka_unit_test(each_cheap_trick_pays_against_a_computer_that_barely_moves),
        cmocka_unit_test(switching_off_a_technique_that_is_never_used_loses_nothing),
        cmocka_unit_test(a_technique_that_does_harm_shows_as_a_gain_when_it_is_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
