/* A game on one machine that is taken up again at a score. */
#include "tests/sim/scenes.h"

TEST(only_the_first_match_starts_at_the_points_that_were_given) {
    World *world = world_create((LobbyOptions){.seed = 7, .first_score.points = {1, 9}});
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

TEST(a_series_goes_on_from_the_wins_that_were_given) {
    World *world = world_create((LobbyOptions){.seed = 7, .first_score.wins = {2, 1}});
    const Join join = {JOIN_COMPUTER, .rules = {1, .best_of = 5}};
    const Player *player = world_add(world, (PlayerOptions){join, .steer = steer_still});
    for (int lost = 2; lost <= 3; lost++) {
        ASSERT_WITHIN(world, 60 * SECOND, player->render->phase == PHASE_COUNTDOWN);
        ASSERT_WITHIN(world, 60 * SECOND, player->render->phase == PHASE_OVER);
        const RoomView *room = &player->render->room;
        assert_true(room->series[SIDE_LEFT] == 2 && room->series[SIDE_RIGHT] == lost);
    }
    assert_int_equal(player->render->room.series_winner, SIDE_RIGHT);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_first_match_starts_at_the_points_that_were_given),
        cmocka_unit_test(a_series_goes_on_from_the_wins_that_were_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
