/* What the court shows of a rival: its floor and its tells. */
#include "client/screens/court/scenery.h"
#include "tests/window/tour.h"

static SDL_Surface *shown(App *app) {
    canvas_present(app->ui.canvas, true);
    return SDL_GetWindowSurface(app->window.handle);
}

static Color pixel(const SDL_Surface *surface, int x, int y) {
    const Uint32 *row = (const Uint32 *)surface->pixels + (ptrdiff_t)y * surface->pitch / 4;
    Color color = {0};
    SDL_GetRGB(row[x], surface->format, &color.r, &color.g, &color.b);
    return color;
}

static int brightness(Color color) {
    return SDL_max(color.r, SDL_max(color.g, color.b));
}

TEST(each_rival_has_a_floor_of_its_own_that_is_dim_beside_the_ball) {
    App *app = rig_open(640, 360);
    uint64_t patterns[RIVAL_COUNT + 1] = {0};
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        canvas_begin(app->ui.canvas);
        canvas_fill(app->ui.canvas, canvas_bounds(app->ui.canvas), NIGHT);
        canvas_set_view(app->ui.canvas, VIEW_COURT);
        draw_rival_floor(app->ui.canvas, rival_level(rung), 0);
        const SDL_Surface *surface = shown(app);
        int brightest = 0;
        for (int at = 0; at < surface->w * surface->h; at++) {
            const int light = brightness(pixel(surface, at % surface->w, at / surface->w));
            const bool marked = light > brightness(NIGHT);
            patterns[rung] = sprite_key(patterns[rung], &marked, sizeof marked);
            brightest = SDL_max(brightest, light);
        }
        assert_in_range(brightest, brightness(NIGHT) + 8, 255 / 3);
        for (int other = 1; other < rung; other++) {
            assert_true(patterns[other] != patterns[rung]);
        }
    }
    rig_close(app);
}

static RenderState *arrive(App *app, const char *name) {
    const Stop *stop = STOPS;
    while (SDL_strcmp(stop->name, name) != 0) {
        stop++;
    }
    tour_arrive(app, stop);
    return &app->visit.render;
}

static const char *text_of(App *app, const char *id) {
    shell_draw(rig_shell(app));
    return rig_node(app, id)->text;
}

TEST(a_tell_names_the_half_as_the_window_shows_it_and_lights_it) {
    App *app = rig_open(640, 360);
    RenderState *render = arrive(app, "rival-aims");
    render->seats[SIDE_LEFT].paddle_y = CENTRE_Y;
    for (Tell tell = TELL_TOP; tell <= TELL_BOTTOM; tell++) {
        render->seats[SIDE_RIGHT].tell = tell;
        assert_string_equal(text_of(app, "tell"), tell == TELL_TOP ? "Aiming high" : "Aiming low");
        const SDL_Surface *surface = shown(app);
        const int top_over_bottom = pixel(surface, 1, 60).r - pixel(surface, 1, 300).r;
        assert_true(tell == TELL_TOP ? top_over_bottom > 50 : top_over_bottom < -50);
    }
    rig_close(app);

    app = rig_open(360, 640);
    arrive(app, "rival-aims");
    assert_string_equal(text_of(app, "tell"), "Aiming left");
    rig_close(app);
}

TEST(nobody_is_recovering_from_a_serve) {
    App *app = rig_open(640, 360);
    RenderState *render = arrive(app, "rival-aims");
    render->seats[SIDE_RIGHT].stance = STANCE_RECOVERING;
    assert_string_equal(text_of(app, "state"), "Recovering");
    render->rally = 0;
    assert_string_equal(text_of(app, "state"), "Ready");
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rival_has_a_floor_of_its_own_that_is_dim_beside_the_ball),
        cmocka_unit_test(a_tell_names_the_half_as_the_window_shows_it_and_lights_it),
        cmocka_unit_test(nobody_is_recovering_from_a_serve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
