/* Menus in the states that a player seldom meets. */
#include "tests/window/rig.h"

static void ask_for_the_first_key(App *app) {
    navigation_return_to(&app->navigation, SCREEN_MENU);
    app_show(app, SCREEN_SETTINGS);
    rig_frame(app);
    rig_choose(app, "key.0.0");
    assert_string_equal(rig_node(app, "key.0.0")->text, "Press a key");
}

TEST(the_match_menu_is_as_wide_as_its_buttons) {
    App *app = rig_open(1280, 720);
    rig_choose(app, "play");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    for (int width = 1000; width <= 1280; width += 16) {
        SDL_SetWindowSize(app->window.handle, width, width * 9 / 16);
        rig_frame(app);
        const Box first = rig_node(app, "resume")->box;
        const Box last = rig_node(app, "leave")->box;
        assert_float_equal(first.y, last.y, 0);
        assert_float_equal((first.x + last.x + last.w) / 2, box_centre(app->ui.bounds).x, 1);
    }
    rig_close(app);
}

TEST(a_key_that_is_taken_is_refused_by_name) {
    App *app = rig_open(1280, 720);
    ask_for_the_first_key(app);
    rig_key(app, SDL_SCANCODE_M);
    assert_string_equal(app->toast.text.chars, "M is taken by Mute. Change that one first.");
    const Settings defaults = settings_default();
    assert_memory_equal(app->settings.keys, defaults.keys, sizeof defaults.keys);
    assert_false(app->settings.mute);
    rig_close(app);
}

TEST(a_request_for_a_key_ends_when_the_settings_are_interrupted) {
    App *app = rig_open(640, 360);
    ask_for_the_first_key(app);
    navigation_pop(&app->navigation); /* as an opponent's arrival does */
    rig_frame(app);
    app_show(app, SCREEN_SETTINGS);
    rig_frame(app);
    rig_key(app, SDL_SCANCODE_DOWN);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "W");
    rig_close(app);
}

TEST(a_paddle_that_the_settings_file_left_without_keys_can_be_given_them) {
    App *app = rig_open(640, 360);
    app->settings.keys[BINDING_UP] = app->settings.keys[BINDING_DOWN] = (KeyNames){0};
    app_apply_settings(app);
    assert_string_equal(key_legend(app->controls.keys[BINDING_UP][0]), "–");
    ask_for_the_first_key(app);
    rig_key(app, SDL_SCANCODE_Q);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "Q");
    ask_for_the_first_key(app);
    rig_key(app, SDL_SCANCODE_BACKSPACE);
    assert_string_equal(app->settings.keys[BINDING_UP].names[0], "Q");
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_menu_is_as_wide_as_its_buttons),
        cmocka_unit_test(a_key_that_is_taken_is_refused_by_name),
        cmocka_unit_test(a_request_for_a_key_ends_when_the_settings_are_interrupted),
        cmocka_unit_test(a_paddle_that_the_settings_file_left_without_keys_can_be_given_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
