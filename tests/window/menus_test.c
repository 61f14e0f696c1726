/* Menus in the states that a player seldom meets. */
#include "tests/window/rig.h"

static void type_key(App *app, SDL_Scancode key) {
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {key, .sym = SDL_GetKeyFromScancode(key)}}});
    app_frame(app);
}

static void ask_for_the_first_key(App *app) {
    app_go(app, settings_screen);
    app_frame(app);
    type_key(app, SDL_SCANCODE_RIGHT);
    type_key(app, SDL_SCANCODE_RETURN);
    assert_int_equal(app->rebinding, 1);
}

/* The card is centred, and the first button is at the left of the room in it. */
static void assert_buttons_fit(App *app, int count) {
    ui_begin(&app->ui, (Press){0}, SECOND);
    match_overlay(app);
    assert_int_equal(app->ui.count, count);
    const Box last = app->ui.boxes[count - 1];
    assert_true(last.x + last.w <= CANVAS_WIDTH - app->ui.boxes[0].x);
}

TEST(the_buttons_of_a_matchs_menu_stay_inside_its_card_at_any_size) {
    App *app = rig_open(640, 360);
    for (int width = 480; width <= 1280; width += 16) {
        SDL_SetWindowSize(app->window.handle, width, width * 9 / 16);
        app_frame(app);
        app->match.overlay = OVERLAY_MENU;
        assert_buttons_fit(app, 3);
        app->visit.render.can_end_match = true;
        assert_buttons_fit(app, 4);
        app->visit = (Visit){.request.kind = VISIT_HOST,
                             .render.phase = PHASE_PAUSED,
                             .has_invite = true,
                             .offer = {.reach = REACH_NETWORK, .settled = true}};
        assert_buttons_fit(app, 5);
        app->visit = (Visit){0};
    }
    rig_close(app);
}

TEST(a_request_for_a_key_ends_when_the_settings_are_interrupted) {
    App *app = rig_open(640, 360);
    ask_for_the_first_key(app);
    app_go(app, match_screen); /* as an opponent's arrival does */
    app_frame(app);
    app_go(app, settings_screen);
    app_frame(app);
    type_key(app, SDL_SCANCODE_DOWN);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "W");
    rig_close(app);
}

TEST(a_paddle_that_the_settings_file_left_without_keys_can_be_given_them) {
    App *app = rig_open(640, 360);
    app->settings.keys[BINDING_UP] = app->settings.keys[BINDING_DOWN] = (KeyNames){0};
    app_apply_settings(app);
    assert_string_equal(key_legend(app->controls.keys[BINDING_UP][0]), "–");
    ask_for_the_first_key(app);
    type_key(app, SDL_SCANCODE_Q);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "Q");
    ask_for_the_first_key(app);
    type_key(app, SDL_SCANCODE_BACKSPACE);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "Q");
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_buttons_of_a_matchs_menu_stay_inside_its_card_at_any_size),
        cmocka_unit_test(a_request_for_a_key_ends_when_the_settings_are_interrupted),
        cmocka_unit_test(a_paddle_that_the_settings_file_left_without_keys_can_be_given_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
