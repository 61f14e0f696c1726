/* The whole game, worked with one of SDL's virtual game controllers. */
#include "tests/window/rig.h"

#include <math.h>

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
    press(app, pad, "RRRRAddrrB");
    assert_int_equal(app->settings.level, LEVEL_EASY);
    press(app, pad, "rrr");
    assert_string_equal(rig_focus(app), "settings");
    press(app, pad, "AAAAdAS");
    assert_string_equal(app->settings.name.text, "1q");
    const int volume = app->settings.volume;
    press(app, pad, "ddllB");
    assert_int_equal(app->settings.volume, volume - 10);
    assert_true(navigation_top(&app->navigation) == SCREEN_MENU);
    rig_close(app);
}

TEST(a_stick_moves_the_focus_and_repeats_while_it_is_held) {
    App *app = rig_open(640, 360);
    SDL_Joystick *pad = plug_in(app);
    lean(app, pad, 0.25F);
    assert_string_equal(rig_focus(app), "play");
    lean(app, pad, 1);
    assert_string_not_equal(rig_focus(app), "play");
    const NodeKey first = app->ui.position.cursor.focus;
    RUN_UNTIL(app, app->ui.position.cursor.focus != first);
    rig_close(app);
}

static float paddle_y(const App *app, Side side) {
    return app->visit.render.seats[side].paddle_y;
}

/* The second controller presses first, and so has the left. */
static App *start_two_players(SDL_Joystick *pads[2]) {
    App *app = rig_open(640, 360);
    app->rules = (Rules){1, .speed = BALL_FAST, .paddles = {PADDLE_LARGE, PADDLE_LARGE}};
    pads[SIDE_RIGHT] = plug_in(app);
    pads[SIDE_LEFT] = plug_in(app);
    rig_choose(app, "more");
    rig_choose(app, "two-players");
    press(app, pads[SIDE_LEFT], "A");
    press(app, pads[SIDE_RIGHT], "AA");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    return app;
}

/* The ball's travel over time as a share of its true speed, for each way that it flies. */
typedef struct Flights {
    double drawn[2], expected[2];
} Flights;

static void follow_ball_for_a_frame(App *app, SDL_Joystick *pads[2], Flights *flights) {
    const RenderState before = app->visit.render;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const float gap = before.ball_y - paddle_y(app, side);
        const float share =
            before.rally >= 2 ? (before.ball_y < CENTRE_Y ? 1.0F : -1.0F) : gap / 40;
        SDL_JoystickSetVirtualAxis(pads[side], SDL_CONTROLLER_AXIS_LEFTY,
                                   (Sint16)(SDL_clamp(share, -1.0F, 1.0F) * SDL_JOYSTICK_AXIS_MAX));
    }
    rig_frame(app);
    const RenderState *after = &app->visit.render;
    const bool clear_of_walls =
        fabsf(after->ball_y - CENTRE_Y) < 300 && fabsf(before.ball_y - CENTRE_Y) < 300;
    if (before.phase == PHASE_RALLY && after->phase == PHASE_RALLY &&
        before.rally == after->rally && clear_of_walls) {
        const Side way = after->ball_x > before.ball_x ? SIDE_RIGHT : SIDE_LEFT;
        flights->drawn[way] += hypotf(after->ball_x - before.ball_x, after->ball_y - before.ball_y);
        flights->expected[way] +=
            after->ball_speed * seconds_between(before.time_us, after->time_us);
    }
}

TEST(two_controllers_play_a_match_with_the_ball_at_true_speed_both_ways) {
    SDL_Joystick *pads[2];
    App *app = start_two_players(pads);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const float other_y = paddle_y(app, side_other(side));
        lean(app, pads[side], -1);
        RUN_UNTIL(app, paddle_y(app, side) == (float)paddle_height(PADDLE_LARGE) / 2 / UNIT);
        lean(app, pads[side], 0);
        assert_float_equal(paddle_y(app, side_other(side)), other_y, 0);
    }
    Flights flights = {0};
    for (const Micros end_us = os_now_us() + 60 * SECOND; !rig_shows(app, "Result");) {
        assert_true(os_now_us() < end_us);
        follow_ball_for_a_frame(app, pads, &flights);
    }
    for (Side way = SIDE_LEFT; way <= SIDE_RIGHT; way++) {
        print_message("speed to the %s: %.4f of true\n", way == SIDE_LEFT ? "left" : "right",
                      flights.drawn[way] / flights.expected[way]);
        assert_true(fabs(flights.drawn[way] / flights.expected[way] - 1) < 0.01);
    }
    rig_close(app);
}

TEST(the_computer_covers_an_unplugged_controller_after_a_pause) {
    SDL_Joystick *pads[2];
    App *app = start_two_players(pads);
    const SeatRenderState *seats = app->visit.render.seats;
    pull_out(app);
    RUN_UNTIL(app, rig_shows(app, "Paused") && seats[SIDE_LEFT].computer);
    press(app, pads[SIDE_RIGHT], "A");
    RUN_UNTIL(app, app->visit.render.phase != PHASE_PAUSED);
    assert_true(seats[SIDE_LEFT].computer && !seats[SIDE_RIGHT].computer);
    press(app, plug_in(app), "A");
    RUN_UNTIL(app, !seats[SIDE_LEFT].computer);
    rig_close(app);
}

TEST(a_thumb_at_each_end_moves_only_that_paddle) {
    App *app = rig_open(768, 1024);
    rig_tap(app, "more");
    rig_tap(app, "two-players");
    rig_tap(app, "start");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    const Canvas *canvas = app->ui.canvas;
    rig_finger(app, SDL_FINGERDOWN, 1, canvas_from_court(canvas, (SDL_FPoint){200, 360}));
    rig_finger(app, SDL_FINGERDOWN, 2, canvas_from_court(canvas, (SDL_FPoint){1000, 360}));
    rig_finger(app, SDL_FINGERMOTION, 1, canvas_from_court(canvas, (SDL_FPoint){200, 260}));
    rig_finger(app, SDL_FINGERMOTION, 2, canvas_from_court(canvas, (SDL_FPoint){1000, 400}));
    RUN_UNTIL(app, fabsf(paddle_y(app, SIDE_LEFT) - 210) < 2 &&
                       fabsf(paddle_y(app, SIDE_RIGHT) - 420) < 2);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_controllers_play_a_match_with_the_ball_at_true_speed_both_ways),
        cmocka_unit_test(the_computer_covers_an_unplugged_controller_after_a_pause),
        cmocka_unit_test(a_thumb_at_each_end_moves_only_that_paddle),
        cmocka_unit_test(a_controller_starts_steers_pauses_and_leaves_a_match),
        cmocka_unit_test(a_controller_alone_sets_the_level_the_volume_and_a_name),
        cmocka_unit_test(a_stick_moves_the_focus_and_repeats_while_it_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
