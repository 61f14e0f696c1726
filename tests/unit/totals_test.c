/* pong-bot's yardstick must itself catch a screen that is wrong. */
#include "client/bot/totals.h"
#include "tests/tools/testing.h"

typedef struct Screen {
    RenderState render;
    Onlooker seen;
    Totals totals;
} Screen;

static void draw(Screen *screen) {
    screen->render.time_us += SECOND / 60;
    totals_add_frame(&screen->seen, &screen->render, &screen->totals);
    screen->render.cues = 0;
}

static Screen rally(Side own) {
    Screen screen = {.render = {.phase = PHASE_RALLY, .own = own, .ball_speed = 900}};
    draw(&screen);
    return screen;
}

static void draw_contact(Screen *screen, Cue cue, Side side, float gap) {
    screen->render.cues = cue;
    screen->render.contact_side = side;
    screen->render.ball_y = 300;
    screen->render.seats[side].paddle_y = 300 + gap;
    screen->render.score.points[side_other(side)] += cue == CUE_MISS;
    draw(screen);
}

TEST(honest_play_is_counted_and_a_rematch_takes_nothing_away) {
    Screen screen = rally(SIDE_RIGHT);
    draw_contact(&screen, CUE_HIT, SIDE_RIGHT, 59);
    draw_contact(&screen, CUE_HIT, SIDE_LEFT, 0);
    draw_contact(&screen, CUE_MISS, SIDE_RIGHT, 61);
    draw_contact(&screen, CUE_MISS, SIDE_LEFT, -200);
    draw_contact(&screen, CUE_MISS, SIDE_LEFT, 200);
    screen.render.phase = PHASE_OVER;
    screen.render.winner = SIDE_RIGHT;
    draw(&screen);
    draw(&screen);
    screen.render.phase = PHASE_COUNTDOWN;
    screen.render.score = (Score){0};
    draw(&screen);
    const Totals expected = {.seated = 1,
                             .points_won = 2,
                             .points_lost = 1,
                             .returns = 1,
                             .matches = 1,
                             .matches_won = 1};
    assert_memory_equal(&screen.totals, &expected, sizeof expected);
}

TEST(a_ball_through_the_paddle_and_a_bounce_off_nothing_are_overruled) {
    Screen screen = rally(SIDE_NONE);
    draw_contact(&screen, CUE_MISS, SIDE_LEFT, 5);
    assert_int_equal(screen.totals.overruled, 1);
    draw_contact(&screen, CUE_HIT, SIDE_RIGHT, 150);
    assert_int_equal(screen.totals.overruled, 2);
    assert_int_equal(screen.totals.seated, 0);
}

TEST(a_drawn_hit_that_costs_a_point_is_overruled_once) {
    Screen screen = rally(SIDE_LEFT);
    draw_contact(&screen, CUE_HIT, SIDE_LEFT, 0);
    screen.render.score.points[SIDE_RIGHT]++;
    draw(&screen);
    assert_int_equal(screen.totals.overruled, 1);
    screen.render.cues = CUE_OVERRULED;
    draw(&screen);
    assert_int_equal(screen.totals.overruled, 1);
}

TEST(a_drawn_miss_that_is_taken_back_is_overruled_and_no_longer_lost) {
    Screen screen = rally(SIDE_LEFT);
    draw_contact(&screen, CUE_MISS, SIDE_LEFT, 200);
    screen.render.score.points[SIDE_RIGHT]--;
    draw(&screen);
    assert_int_equal(screen.totals.overruled, 1);
    assert_int_equal(screen.totals.points_lost, 0);
}

TEST(points_played_while_the_link_was_down_count_but_are_not_overruled) {
    Screen screen = rally(SIDE_LEFT);
    screen.render.link_lost = true;
    draw(&screen);
    screen.render.link_lost = false;
    screen.render.score.points[SIDE_RIGHT] += 3;
    draw(&screen);
    assert_int_equal(screen.totals.overruled, 0);
    assert_int_equal(screen.totals.points_lost, 3);
}

TEST(each_stand_in_for_this_player_is_counted_once) {
    Screen screen = rally(SIDE_LEFT);
    screen.render.seats[SIDE_RIGHT].stand_in = true;
    for (int frame = 0; frame < 8; frame++) {
        screen.render.seats[SIDE_LEFT].stand_in = frame % 4 >= 2;
        draw(&screen);
    }
    assert_int_equal(screen.totals.stand_ins, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(honest_play_is_counted_and_a_rematch_takes_nothing_away),
        cmocka_unit_test(a_ball_through_the_paddle_and_a_bounce_off_nothing_are_overruled),
        cmocka_unit_test(a_drawn_hit_that_costs_a_point_is_overruled_once),
        cmocka_unit_test(a_drawn_miss_that_is_taken_back_is_overruled_and_no_longer_lost),
        cmocka_unit_test(points_played_while_the_link_was_down_count_but_are_not_overruled),
        cmocka_unit_test(each_stand_in_for_this_player_is_counted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
