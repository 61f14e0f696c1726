/* A game on one machine that is taken up again at a score. */
#include "tests/sim/scenes.h"

TEST(only_the_first_match_starts_at_the_points_that_were_given) {
    World *world = world_create((LobbyOptions){.seed = 7, .first_points = {1, 9}});
    const Player *player =
        world_add(world, (PlayerOptions){.join.mode = JOIN_COMPUTER, .steer = steer_still});
    ASSERT_WITHIN(world, SECOND, player->render->phase == PHASE_COUNTDOWN);
    assert_true(score_equal(player->render->score, (Score){POINTS_DEFAULT, .points = {1, 9}}));
    ASSERT_WITHIN(world, 120 * SECOND, player->render->phase == PHASE_OVER);
    assert_int_equal(player->render->score.points[SIDE_RIGHT], POINTS_DEFAULT);
    ASSERT_WITHIN(world, 60 * SECOND, player->render->phase == PHASE_COUNTDOWN);
    assert_int_equal(points_played(player), 0);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_first_match_starts_at_the_points_that_were_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
