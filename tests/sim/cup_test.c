/* Whole cups. cup_rules_test.c has each rule by itself, and `./run bench cup` runs many more seeds.
 */
#include "tests/sim/cup_trial.h"

static void assert_one_agreed_champion(const CupFigures *figures, uint64_t seed) {
    if (figures->champions != 1 || figures->screens_differing != 0 ||
        figures->rows_miscounted != 0) {
        fail_msg("seed %d: %d champions, %d screens differ, %d rows are miscounted", (int)seed,
                 figures->champions, figures->screens_differing, figures->rows_miscounted);
    }
}

TEST(a_default_cup_of_16_keeps_everyone_playing_and_is_over_in_20_minutes) {
    const CupFigures figures = cup_trial_run((CupTrial){.seed = 1, .players = 16});
    assert_one_agreed_champion(&figures, 1);
    assert_in_range(figures.first_countdown_us, 0, 10 * SECOND);
    assert_in_range((int)(100 * figures.share_in_matches), 80, 99);
    assert_in_range(figures.length_us, 720 * SECOND, 1200 * SECOND);
    assert_true(figures.ace_in_finals);
}

TEST(with_an_odd_number_nobody_is_the_odd_one_twice_running) {
    for (int players = 3; players <= 5; players += 2) {
        const CupFigures figures =
            cup_trial_run((CupTrial){2, players, .plan = {.minutes = 8, .points = 3}});
        assert_one_agreed_champion(&figures, 2);
        assert_in_range(figures.matches, 6, 100);
        assert_int_equal(figures.odd_twice_running, 0);
    }
}

TEST(the_standings_of_the_largest_cup_reach_a_latecomer_across_an_ocean_within_seconds) {
    static const int SIZES[] = {13, CUP_MOST_PLAYERS};
    for (const int *size = SIZES; size < SIZES + 2; size++) {
        World *world = world_create((LobbyOptions){.seed = 1, .max_players = 300});
        const CupPlan plan = cup_plan_resolve((CupPlan){.start_at = (uint8_t)(*size - 1)});
        Player *screen =
            open_room(world, (Rules){0}, (PlayerOptions){.join = {.onlooker = true, .cup = plan}});
        for (int i = 1; i < *size; i++) {
            invite_guest(screen, (PlayerOptions){.frames_per_s = 30});
        }
        ASSERT_WITHIN(world, 10 * SECOND, screen->render->room.cup.stage == CUP_HEATS);
        world_run(world, 10 * SECOND);
        const Player *late = invite_guest(screen, (PlayerOptions){.link = "ocean"});
        const Micros taken_us =
            WORLD_RUN_UNTIL(world, 30 * SECOND, late->render->room.cup.count == *size);
        printf("%d rows of standings arrived in %.1f s\n", *size, (double)taken_us / SECOND);
        assert_true(taken_us < 2500 * MILLISECOND);
        world_destroy(world);
    }
}

static void run_troubled_cup(void **state, uint64_t seed, int players) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = seed, .max_players = 40});
    const CupFigures figures =
        cup_trial_run((CupTrial){seed, players, .plan = {.minutes = 5, .points = 3}, &server});
    assert_one_agreed_champion(&figures, seed);
    assert_in_range(figures.restarts, 1, 20);
    assert_in_range(figures.matches, players, 200);
    restartable_close(&server);
}

TEST(a_small_cup_has_one_champion_through_sleeping_leaving_and_restarts) {
    run_troubled_cup(state, 1, 5);
}

TEST(so_does_a_cup_with_semi_finals) {
    run_troubled_cup(state, 2, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_default_cup_of_16_keeps_everyone_playing_and_is_over_in_20_minutes),
        cmocka_unit_test(with_an_odd_number_nobody_is_the_odd_one_twice_running),
        cmocka_unit_test(
            the_standings_of_the_largest_cup_reach_a_latecomer_across_an_ocean_within_seconds),
        SCRATCH_TEST(a_small_cup_has_one_champion_through_sleeping_leaving_and_restarts),
        SCRATCH_TEST(so_does_a_cup_with_semi_finals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
