/* The whole game, worked with one of SDL's virtual game controllers. */
#include "tests/window/rig.h"

static SDL_Joystick *plug_in(App *app) {
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(index >= 0);
    rig_frame(app);
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad);
    rig_frame(app);
    return pad;
}

static void pull_out(App *app) {
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    rig_frame(app);
}

/* One letter for each button: the d-pad's u, d, l and r, then A, B, S for Start and R for RB. */
static void press(App *app, SDL_Joystick *pad, const char *buttons) {
    static const int BUTTONS[] = {
        ['u'] = SDL_CONTROLLER_BUTTON_DPAD_UP,   ['d'] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
        ['l'] = SDL_CONTROLLER_BUTTON_DPAD_LEFT, ['r'] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        ['A'] = SDL_CONTROLLER_BUTTON_A,         ['B'] = SDL_CONTROLLER_BUTTON_B,
        ['S'] = SDL_CONTROLLER_BUTTON_START,     ['R'] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};
    for (; *buttons != '\0'; buttons++) {
        SDL_JoystickSetVirtualButton(pad, BUTTONS[(int)*buttons], SDL_PRESSED);
        SDL_JoystickUpdate();
        SDL_JoystickSetVirtualButton(pad, BUTTONS[(int)*buttons], SDL_RELEASED);
        rig_frame(app);
    }
}

static void lean(App *app, SDL_Joystick *pad, float share) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY,
                               (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
    rig_frame(app);
}

static float own_y(const App *app) {
    return app->visit.render.seats[app->visit.render.own].paddle_y;
}

static void assert_paddle_rests(App *app) {
    for (int i = 0; i < 3; i++) {
        rig_frame(app);
    }
    const float y = own_y(app);
    for (int i = 0; i < 10; i++) {
        rig_frame(app);
    }
    assert_float_equal(own_y(app), y, 0);
}

TEST(a_controller_starts_steers_pauses_and_leaves_a_match) {
    App *app = rig_open(640, 360);
    SDL_Joystick *pad = plug_in(app);
    press(app, pad, "A");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    lean(app, pad, 0.25F);
    assert_paddle_rests(app);
    assert_float_equal(own_y(app), CENTRE_Y, 0);
    lean(app, pad, -0.5F);
    RUN_UNTIL(app, own_y(app) < CENTRE_Y - 20);

    pull_out(app);
    assert_paddle_rests(app);
    pad = plug_in(app);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    RUN_UNTIL(app, own_y(app) > CENTRE_Y + 20);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_RELEASED);

    press(app, pad, "S");
    assert_int_equal(app->visit.render.phase, PHASE_PAUSED);
    press(app, pad, "rrrrA");
    assert_true(navigation_top(&app->navigation) == SCREEN_MENU && app->visit.connection == NULL);
    rig_close(app);
}

TEST(a_controller_alone_sets_the_level_the_volume_and_a_name) {
    App *app = rig_open(640, 360);
    SDL_Joystick *pad = plug_in(app);
    press(app, pad, "drr");
    assert_int_equal(app->settings.level, LEVEL_EASY);
    for (int i = 0; i < app->ui.count && app->ui.position.focus != rig_find(app, "Settings"); i++) {
        press(app, pad, "R");
    }
    press(app, pad, "AAAAdAS");
    assert_string_equal(app->settings.name.text, "1q");
    const int volume = app->settings.volume;
    press(app, pad, "dllB");
    assert_int_equal(app->settings.volume, volume - 10);
    assert_true(navigation_top(&app->navigation) == SCREEN_MENU);
    rig_close(app);
}

TEST(a_stick_moves_the_focus_and_repeats_while_it_is_held) {
    App *app = rig_open(640, 360);
    SDL_Joystick *pad = plug_in(app);
    lean(app, pad, 0.25F);
    assert_int_equal(app->ui.position.focus, 0);
    lean(app, pad, 1);
    assert_int_equal(app->ui.position.focus, 1);
    RUN_UNTIL(app, app->ui.position.focus > 1);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_controller_starts_steers_pauses_and_leaves_a_match),
        cmocka_unit_test(a_controller_alone_sets_the_level_the_volume_and_a_name),
        cmocka_unit_test(a_stick_moves_the_focus_and_repeats_while_it_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
