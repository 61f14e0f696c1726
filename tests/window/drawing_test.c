/* Judges what is drawn by the window's pixels. */
#include "client/screens/court/court.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/court/summary.h"
#include "client/screens/match/hud.h"
#include "tests/window/rig.h"

#include <math.h>

static RenderState rally(void) {
    return (RenderState){
        .time_us = SECOND,
        .phase = PHASE_RALLY,
        .seats = {{.name = {"Left"}, .paddle_y = 200.5F}, {.name = {"Right"}, .paddle_y = 600}},
        .score.target = POINTS_DEFAULT,
        .ball_visible = true,
        .ball_x = 400.3F,
        .ball_y = 500.6F};
}

static const SDL_Surface *show(App *app, const RenderState *render, const Effects *effects,
                               bool calm) {
    ui_begin(&app->ui, (Press){0}, render->time_us);
    draw_court(&app->ui, render, effects, calm);
    draw_scoreboard(&app->ui, render, effects, calm);
    draw_pieces(&app->ui, render, effects, calm);
    canvas_present(app->ui.canvas, true);
    return SDL_GetWindowSurface(app->window.handle);
}

static const Uint32 *pixel_row(const SDL_Surface *surface, int y) {
    return (const Uint32 *)((const char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
}

static bool pixel_is(const SDL_Surface *surface, int x, int y, Color wanted) {
    Color color;
    SDL_GetRGB(pixel_row(surface, y)[x], surface->format, &color.r, &color.g, &color.b);
    return abs(color.r - wanted.r) + abs(color.g - wanted.g) + abs(color.b - wanted.b) < 24;
}

/* The box round all pixels of nearly that colour, in court units. */
static Box find(const App *app, const SDL_Surface *surface, Color wanted) {
    SDL_Rect found = {0};
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (pixel_is(surface, x, y, wanted)) {
                SDL_UnionRect(&found, &(SDL_Rect){x, y, 1, 1}, &found);
            }
        }
    }
    const Canvas *canvas = app->ui.canvas;
    const SDL_FPoint one = canvas_to_court(canvas, canvas_from_window(canvas, found.x, found.y));
    const SDL_FPoint other =
        canvas_to_court(canvas, canvas_from_window(canvas, found.x + found.w, found.y + found.h));
    return (Box){fminf(one.x, other.x), fminf(one.y, other.y), fabsf(one.x - other.x),
                 fabsf(one.y - other.y)};
}

static void assert_drawn(const App *app, const SDL_Surface *surface, Color color, Box wanted) {
    const Box box = find(app, surface, color);
    const float pixel = 1 / canvas_scale(app->ui.canvas) / court_zoom(app->ui.canvas) + 1e-3F;
    assert_float_equal(box.x, wanted.x, pixel);
    assert_float_equal(box.y, wanted.y, pixel);
    assert_float_equal(box.x + box.w, wanted.x + wanted.w, pixel);
    assert_float_equal(box.y + box.h, wanted.y + wanted.h, pixel);
}

static uint64_t digest(const SDL_Surface *surface, SDL_Rect area) {
    uint64_t key = 0;
    for (int y = area.y; y < area.y + area.h; y++) {
        key = sprite_key(key, pixel_row(surface, y) + area.x, (size_t)area.w * sizeof(Uint32));
    }
    return key;
}

TEST(ball_and_paddles_are_drawn_within_a_pixel_in_any_window) {
    static const SDL_Point SIZES[] = {{640, 360},  {1280, 720},  {1000, 900},
                                      {1700, 600}, {2560, 1440}, {540, 1110}};
    RenderState render = rally();
    render.own = SIDE_NONE;
    for (size_t i = 0; i < SDL_arraysize(SIZES); i++) {
        App *app = rig_open(SIZES[i].x, SIZES[i].y);
        const SDL_Surface *surface = show(app, &render, &(Effects){0}, false);
        assert_drawn(app, surface, WHITE, (Box){392.3F, 492.6F, 16, 16});
        /* The scores have the paddles' colours, so the paddles are found without them. */
        ui_begin(&app->ui, (Press){0}, render.time_us);
        draw_court(&app->ui, &render, &(Effects){0}, false);
        draw_pieces(&app->ui, &render, &(Effects){0}, false);
        canvas_present(app->ui.canvas, true);
        assert_drawn(app, surface, MINT, (Box){38, 150.5F, 10, 100});
        assert_drawn(app, surface, CORAL, (Box){1232, 550, 10, 100});
        rig_close(app);
    }
}

TEST(effects_never_cover_the_ball_and_reduced_motion_has_none) {
    App *app = rig_open(1280, 720);
    const SDL_Rect beside_paddle = {52, 230, 120, 90};
    RenderState render = rally();
    Effects effects = {0};
    const uint64_t bare = digest(show(app, &render, &effects, true), beside_paddle);
    for (int frame = 0; frame < 8; frame++) {
        render.time_us += 16 * MILLISECOND;
        render.cues = frame == 0 ? CUE_HIT | CUE_WALL | CUE_MISS : 0;
        render.ball_x = 56 + 30 * (float)frame;
        render.ball_y = 240;
        effects_update(&effects, &render);
        assert_drawn(app, show(app, &render, &effects, false), WHITE,
                     (Box){render.ball_x - 8, 232, 16, 16});
    }
    assert_true(digest(show(app, &render, &effects, false), beside_paddle) != bare);
    assert_true(digest(show(app, &render, &effects, true), beside_paddle) == bare);
    rig_close(app);
}

TEST(a_ball_that_waits_for_a_verdict_has_a_ring_that_keeps_moving) {
    App *app = rig_open(1280, 720);
    const SDL_Rect round_ball = {340, 440, 120, 120};
    RenderState render = rally();
    uint64_t last = digest(show(app, &render, &(Effects){0}, false), round_ball);
    render.ball_held_s = 0.03F;
    assert_true(digest(show(app, &render, &(Effects){0}, false), round_ball) == last);
    for (int tenths = 1; tenths <= 5; tenths++) {
        render.ball_held_s = 0.1F * (float)tenths;
        const SDL_Surface *surface = show(app, &render, &(Effects){0}, false);
        assert_drawn(app, surface, WHITE, (Box){392.3F, 492.6F, 16, 16});
        assert_true(digest(surface, round_ball) != last);
        last = digest(surface, round_ball);
    }
    rig_close(app);
}

static uint64_t score_digest(App *app, int points, int x) {
    RenderState render = rally();
    render.score = (Score){.target = 99, .points = {points, points}};
    return digest(show(app, &render, &(Effects){0}, true), (SDL_Rect){x, 60, 72, 100});
}

TEST(a_digit_of_the_score_stays_put_when_its_neighbour_changes) {
    enum { LEFT_TENS = 442, LEFT_UNITS = 518, RIGHT_TENS = 690 };
    App *app = rig_open(1280, 720);
    assert_true(score_digest(app, 1, LEFT_UNITS) == score_digest(app, 11, LEFT_UNITS));
    assert_true(score_digest(app, 1, LEFT_UNITS) != score_digest(app, 10, LEFT_UNITS));
    assert_true(score_digest(app, 10, LEFT_TENS) == score_digest(app, 11, LEFT_TENS));
    assert_true(score_digest(app, 10, RIGHT_TENS) == score_digest(app, 11, RIGHT_TENS));
    assert_true(score_digest(app, 10, RIGHT_TENS) != score_digest(app, 20, RIGHT_TENS));
    rig_close(app);
}

static float final_score_width(App *app, int points) {
    RenderState render = rally();
    render.score.points[SIDE_LEFT] = points;
    ui_begin(&app->ui, (Press){0}, render.time_us);
    render.winner = SIDE_NONE;
    const Scorecard card = {0};
    const Summary summary = summary_of(ENGLISH, &render, &card, ENDING_PLAIN);
    draw_summary(&app->ui, &summary);
    canvas_present(app->ui.canvas, true);
    return find(app, SDL_GetWindowSurface(app->window.handle), MINT).w;
}

TEST(a_final_eleven_reads_as_one_number) {
    App *app = rig_open(1280, 720);
    const float digit = final_score_width(app, 1);
    const float gap = final_score_width(app, 11) - 2 * digit;
    assert_in_range(gap, 1, digit);
    rig_close(app);
}

static uint64_t name_digest(App *app, Name name) {
    RenderState render = rally();
    render.seats[SIDE_RIGHT].name = name;
    return digest(show(app, &render, &(Effects){0}, true), (SDL_Rect){340, 0, 300, 30});
}

/* Once the system's fonts have been searched for its letters. */
static uint64_t settled_digest(App *app, Name name) {
    for (name_digest(app, name); fonts_are_searching(app->ui.pen.fonts); name_digest(app, name)) {
        SDL_Delay(5);
    }
    return name_digest(app, name);
}

TEST(a_letter_that_the_games_font_lacks_comes_from_the_systems_or_is_a_placeholder) {
    App *app = rig_open(640, 360);
    const uint64_t placeholder = settled_digest(app, (Name){"a\uFFFD"});
    assert_true(settled_digest(app, (Name){"a\U000E0FFF"}) == placeholder);
    assert_true(settled_digest(app, (Name){"a "}) != placeholder);
    assert_true(settled_digest(app, (Name){"aД"}) != placeholder);
    /* These need the package fonts-wqy-microhei, or another with their scripts. */
    const Name names[] = {{"a漢"}, {"a字"}, {"aあ"}, {"a한"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_true(settled_digest(app, names[i]) != placeholder);
        assert_true(i == 0 || settled_digest(app, names[i]) != settled_digest(app, names[i - 1]));
    }
    rig_close(app);
}

/* Draws the visit's court, and counts the pixels that have the colour of MATCH POINT. */
static int gold_pixels(App *app, bool with_notices) {
    const RenderState *render = &app->visit.render;
    ui_begin(&app->ui, (Press){0}, render->time_us);
    if (with_notices) {
        hud_post_notices(app, &(MatchState){0});
    }
    draw_court(&app->ui, render, &(Effects){0}, true);
    draw_scoreboard(&app->ui, render, &(Effects){0}, true);
    draw_messages(&app->ui, render, &(Effects){0});
    canvas_present(app->ui.canvas, true);
    const SDL_Surface *surface = SDL_GetWindowSurface(app->window.handle);
    int count = 0;
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            count += pixel_is(surface, x, y, GOLD);
        }
    }
    return count;
}

TEST(match_point_moves_clear_of_a_stack_of_notices) {
    const SDL_Point sizes[] = {{1280, 720}, {360, 740}, {740, 360}};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        App *app = rig_open(sizes[i].x, sizes[i].y);
        canvas_set_touch(app->ui.canvas, i > 0);
        app->controls.device = i > 0 ? DEVICE_TOUCH : app->controls.device;
        RenderState *render = &app->visit.render;
        *render = rally();
        render->phase = PHASE_COUNTDOWN;
        render->score.points[SIDE_LEFT] = POINTS_DEFAULT - 1;
        for (int said = 0; said <= 3; said++) {
            render->room.people[said] =
                (RoomPerson){(uint32_t)said + 1, .name = {"Bo"}, .place = PLACE_QUEUE,
                             .phrase = PHRASE_NICE_SHOT};
            render->room.people_count = said;
            const int bare = gold_pixels(app, false);
            assert_true(bare > 300);
            assert_int_equal(gold_pixels(app, true), bare);
        }
        rig_close(app);
    }
}

TEST(a_frame_that_has_not_changed_is_not_drawn_again) {
    App *app = rig_open(640, 360);
    const RenderState render = rally();
    const SDL_Surface *surface = show(app, &render, &(Effects){0}, false);
    Uint32 *corner = surface->pixels;
    *corner = 1;
    show(app, &render, &(Effects){0}, false);
    assert_int_equal(*corner, 1);
    canvas_invalidate(app->ui.canvas, true);
    show(app, &render, &(Effects){0}, false);
    assert_int_not_equal(*corner, 1);
    rig_close(app);
}

static uint64_t pixels_key(const SDL_Surface *surface) {
    return sprite_key(0, surface->pixels, (size_t)surface->pitch * (size_t)surface->h);
}

TEST(drawing_only_what_changed_gives_the_same_pixels_as_drawing_it_all) {
    static const SDL_Point SIZES[] = {{640, 360}, {333, 701}};
    for (size_t size = 0; size < SDL_arraysize(SIZES); size++) {
        App *app = rig_open(SIZES[size].x, SIZES[size].y);
        RenderState render = rally();
        Effects effects = {0};
        for (int frame = 0; frame < 90; frame++) {
            render.time_us += SECOND / 60;
            render.ball_x = (float)(frame * 17 % CANVAS_WIDTH);
            render.seats[SIDE_LEFT].paddle_y = (float)(50 + frame * 7);
            render.cues = frame % 20 == 5 ? CUE_HIT : 0;
            render.score.points[SIDE_RIGHT] = frame / 8;
            effects_update(&effects, &render);
            const uint64_t patched = pixels_key(show(app, &render, &effects, false));
            if (frame % 3 == 2) {
                canvas_invalidate(app->ui.canvas, false);
                assert_int_equal(pixels_key(show(app, &render, &effects, false)), patched);
            }
        }
        Uint32 *corner = SDL_GetWindowSurface(app->window.handle)->pixels;
        *corner = 1;
        render.ball_y -= 50;
        show(app, &render, &effects, false);
        assert_int_equal(*corner, 1);
        rig_close(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ball_and_paddles_are_drawn_within_a_pixel_in_any_window),
        cmocka_unit_test(effects_never_cover_the_ball_and_reduced_motion_has_none),
        cmocka_unit_test(a_ball_that_waits_for_a_verdict_has_a_ring_that_keeps_moving),
        cmocka_unit_test(a_digit_of_the_score_stays_put_when_its_neighbour_changes),
        cmocka_unit_test(a_final_eleven_reads_as_one_number),
        cmocka_unit_test(
            a_letter_that_the_games_font_lacks_comes_from_the_systems_or_is_a_placeholder),
        cmocka_unit_test(match_point_moves_clear_of_a_stack_of_notices),
        cmocka_unit_test(a_frame_that_has_not_changed_is_not_drawn_again),
        cmocka_unit_test(drawing_only_what_changed_gives_the_same_pixels_as_drawing_it_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
