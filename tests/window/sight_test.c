/* Contrast and flashes, from the window's pixels. */
#include "client/screens/court/court.h"
#include "shared/game/flight.h"
#include "tests/window/sight.h"
#include "tests/window/tour.h"

#include <math.h>

static App *open_window(int width, int height, bool high_contrast) {
    App *app = rig_open(width, height);
    app->controls.device = height > width ? DEVICE_TOUCH : DEVICE_KEYBOARD;
    app->sound.volume = 0;
    theme_choose(high_contrast);
    return app;
}

static MatchState *arrive(App *app, const char *name) {
    const Stop *stop = STOPS;
    while (SDL_strcmp(stop->name, name) != 0) {
        assert_true(++stop < STOPS + STOP_COUNT);
    }
    tour_arrive(app, stop);
    return rig_shell(app)->screens[1].state;
}

static void assert_every_screen_is_readable(int width, int height, bool high_contrast) {
    App *app = open_window(width, height, high_contrast);
    double least = INFINITY;
    for (const Stop *stop = STOPS; stop < STOPS + STOP_COUNT; stop++) {
        tour_arrive(app, stop);
        sight_show(app);
        least = fmin(least, sight_least_text_contrast(app, stop->name));
    }
    rig_close(app);
    printf("least contrast of any screen's text: %.1f\n", least);
    assert_true(least >= 4.5);
}

TEST(the_text_of_every_screen_meets_aa) {
    assert_every_screen_is_readable(1280, 720, false);
}

TEST(and_so_it_does_in_high_contrast_on_a_phone) {
    assert_every_screen_is_readable(640, 1280, true);
}

/* Moves on by a frame of a rally whose ball crosses in that many frames, meeting a wall on the way,
 * and always speeding up. The ball itself is hidden, since it is neither a flash nor a background.
 */
static void play_frame(App *app, MatchState *match, int frame, int crossing) {
    RenderState *render = &app->visit.render;
    const bool leftwards = frame / crossing % 2 == 1;
    const float share = (float)(frame % crossing) / (float)crossing;
    render->time_us += SECOND / FLASH_HZ;
    render->ball_visible = false;
    render->ball_x = 56 + 1168 * (leftwards ? 1 - share : share);
    render->ball_y = 8 + 600 * fabsf(share - 0.4F);
    render->contact_side = leftwards ? SIDE_RIGHT : SIDE_LEFT;
    render->cues = frame == 0 ? CUE_SERVE : 0;
    if (frame % crossing == 0) {
        render->cues |= CUE_HIT;
        render->pace = SDL_min(render->pace + 1, pace_limit(render->rules.speed));
        render->rally++;
    } else if (frame % crossing == crossing * 2 / 5) {
        render->cues |= CUE_WALL;
    }
    effects_update(&match->effects, render);
}

static void lose_point(App *app, MatchState *match) {
    RenderState *render = &app->visit.render;
    render->phase = PHASE_POINT;
    render->cues = CUE_MISS;
    render->contact_side = SIDE_LEFT;
    render->ball_y = 690;
    effects_update(&match->effects, render);
}

static double least_in_a_point(App *app, Level level, int every) {
    MatchState *match = arrive(app, "seeking");
    RenderState *render = &app->visit.render;
    render->seats[SIDE_RIGHT].level = level;
    render->score = (Score){.target = 11, .points = {10, 8}};
    double least = INFINITY;
    for (int frame = 0; frame < 120; frame++) {
        if (frame < 60) {
            play_frame(app, match, frame, 28);
        } else if (frame == 60) {
            lose_point(app, match);
        } else {
            render->time_us += SECOND / FLASH_HZ;
        }
        if (frame % every == 0) {
            sight_show(app);
            least = fmin(least, sight_least_text_contrast(app, level_name(level)));
        }
    }
    return least;
}

TEST(the_courts_text_meets_aa_all_through_a_point_and_on_each_rivals_floor) {
    App *app = open_window(1280, 720, false);
    double least = least_in_a_point(app, LEVEL_ADAPTIVE, 3);
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        least = fmin(least, least_in_a_point(app, rival_level(rung), 31));
    }
    rig_close(app);
    printf("least contrast of the court's text: %.1f\n", least);
    assert_true(least >= 4.5);
}

/* Between the ball and the lightest of what lies just around it. */
static double ball_contrast(App *app, SDL_FPoint at) {
    const SDL_FPoint ball = canvas_to_court(app->ui.canvas, at);
    app->visit.render.ball_x = ball.x;
    app->visit.render.ball_y = ball.y;
    sight_show(app);
    double around = 0;
    for (int i = 0; i < 16; i++) {
        const float angle = (float)(i * M_PI / 8);
        const SDL_FPoint beside = {at.x + 9.8F * cosf(angle), at.y + 9.8F * sinf(angle)};
        around = fmax(around, sight_luminance(app, beside));
    }
    return sight_contrast(sight_luminance(app, at), around);
}

TEST(the_ball_stands_out_over_every_word_and_none_is_at_the_centre) {
    App *app = open_window(1280, 720, false);
    arrive(app, "seeking");
    app->visit.render.score = (Score){.target = 11, .points = {10, 8}};
    sight_show(app);
    Box boxes[NODE_LIMIT];
    int count = 0;
    for (const Node *node = app->ui.shown->nodes;
         node < app->ui.shown->nodes + app->ui.shown->count; node++) {
        if (node->style.size > 0 || node->role == ROLE_IMAGE) {
            boxes[count++] = node->box;
            assert_false(boxes_overlap(node->box, (Box){CENTRE_X - 50, CENTRE_Y - 50, 100, 100}));
        }
    }
    assert_true(count > 8);
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        least = fmin(least, ball_contrast(app, box_centre(boxes[i])));
        least =
            fmin(least, ball_contrast(app, (SDL_FPoint){boxes[i].x + 12, box_centre(boxes[i]).y}));
    }
    rig_close(app);
    printf("least contrast of the ball: %.1f\n", least);
    assert_true(least >= 7);
}

TEST(high_contrast_leaves_the_floor_black_and_makes_the_ball_bolder) {
    App *app = open_window(1280, 720, true);
    MatchState *match = arrive(app, "seeking");
    RenderState *render = &app->visit.render;
    render->seats[SIDE_RIGHT].level = rival_level(2);
    play_frame(app, match, 0, 28);
    render->ball_visible = true;
    render->ball_x = 1000;
    sight_show(app);
    for (int i = 0; i < 340 * 360; i++) {
        const SDL_Point at = {60 + i % 340, 240 + i / 340};
        assert_true(sight_luminance(app, (SDL_FPoint){(float)at.x, (float)at.y}) == 0);
    }
    assert_true(sight_luminance(app, (SDL_FPoint){render->ball_x + 14, render->ball_y}) > 0.7);
    rig_close(app);
}

/* Endless rally's ball crosses in a quarter of a second. */
TEST(nothing_flashes_more_than_three_times_a_second) {
    App *app = open_window(640, 360, false);
    Flashes *flashes = test_calloc(1, sizeof *flashes);
    MatchState *match = arrive(app, "endless");
    for (int frame = 0; frame < 3 * FLASH_HZ; frame++) {
        play_frame(app, match, frame, FLASH_HZ / 4);
        flashes_add(flashes, sight_show(app));
    }
    const double in_rally = flashes->most_in_a_second;
    SDL_zerop(flashes);
    match = arrive(app, "rival-beaten");
    for (int frame = 0; frame < 3 * FLASH_HZ; frame++) {
        app->visit.render.time_us = match->ending.time_us + frame * SECOND / FLASH_HZ;
        flashes_add(flashes, sight_show(app));
    }
    const double in_triumph = flashes->most_in_a_second;
    test_free(flashes);
    rig_close(app);
    printf("most flashes in a second: %.1f in a rally, %.1f after a win\n", in_rally, in_triumph);
    assert_true(in_rally > 0 && in_rally <= 3 && in_triumph <= 3);
}

TEST(the_measures_notice_a_strobe_and_dim_words) {
    App *app = open_window(1280, 720, false);
    SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    sight_show(app);
    SDL_Surface *veil = SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_FillRect(veil, NULL, 0x60000000);
    SDL_BlitSurface(veil, NULL, surface, NULL);
    SDL_FreeSurface(veil);
    assert_true(sight_least_text_contrast(app, "(expected)") < 4.5);
    Flashes *flashes = test_calloc(1, sizeof *flashes);
    for (int frame = 0; frame < FLASH_HZ; frame++) {
        SDL_FillRect(surface, &(SDL_Rect){0, 0, 40, 40}, frame / 7 % 2 == 0 ? 0 : 0x707070);
        flashes_add(flashes, surface);
    }
    assert_true(flashes->most_in_a_second > 3);
    test_free(flashes);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_of_every_screen_meets_aa),
        cmocka_unit_test(and_so_it_does_in_high_contrast_on_a_phone),
        cmocka_unit_test(the_courts_text_meets_aa_all_through_a_point_and_on_each_rivals_floor),
        cmocka_unit_test(the_ball_stands_out_over_every_word_and_none_is_at_the_centre),
        cmocka_unit_test(high_contrast_leaves_the_floor_black_and_makes_the_ball_bolder),
        cmocka_unit_test(nothing_flashes_more_than_three_times_a_second),
        cmocka_unit_test(the_measures_notice_a_strobe_and_dim_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
