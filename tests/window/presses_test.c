/* A press means what the player saw. */
#include "tests/tools/scratch.h"
#include "tests/window/tour.h"

static void arrive(App *app, const char *name) {
    const Stop *stop = STOPS;
    while (SDL_strcmp(stop->name, name) != 0) {
        stop++;
    }
    tour_arrive(app, stop);
}

/* The stops' matches are made up, so these run no frame, which would step them. */
static void finger(App *app, Uint32 type, SDL_FPoint at) {
    const Box window = app->ui.bounds;
    shell_event(rig_shell(app),
                &(SDL_Event){.tfinger = {type, .x = at.x / window.w, .y = at.y / window.h}});
    shell_draw(rig_shell(app));
}

static void tap(App *app, SDL_FPoint at) {
    finger(app, SDL_FINGERDOWN, at);
    finger(app, SDL_FINGERUP, at);
}

static void wait_ms(App *app, int ms) {
    app->pacer.frame_us += ms * MILLISECOND;
    shell_draw(rig_shell(app));
}

static SDL_FPoint centre_of(const App *app, const char *id) {
    return box_centre(rig_node(app, id)->box);
}

static App *open_phone(void) {
    App *app = rig_open(390, 780);
    canvas_set_touch(app->ui.canvas, true);
    app->controls.device = DEVICE_TOUCH;
    return app;
}

static ScreenId top(const App *app) {
    return navigation_top(&app->navigation);
}

TEST(a_thumb_that_rested_through_the_last_rally_presses_nothing_on_the_result) {
    App *app = open_phone();
    arrive(app, "result");
    const SDL_FPoint leave = centre_of(app, "leave");
    const RenderState over = app->visit.render;
    app->visit.render.phase = PHASE_RALLY;
    wait_ms(app, 0);
    wait_ms(app, 1000);
    assert_null(rig_find(app, "leave"));
    finger(app, SDL_FINGERDOWN, leave);
    app->visit.render = over;
    wait_ms(app, 0);
    wait_ms(app, 2000);
    finger(app, SDL_FINGERUP, leave);
    assert_int_equal(top(app), SCREEN_MATCH);
    tap(app, leave);
    assert_int_equal(top(app), SCREEN_MENU);
    rig_close(app);
}

TEST(the_second_tap_of_a_double_tap_presses_nothing_on_the_next_screen) {
    App *app = open_phone();
    shell_draw(rig_shell(app));
    const SDL_FPoint play = centre_of(app, "play");
    arrive(app, "paused");
    wait_ms(app, 1000);
    tap(app, centre_of(app, "leave"));
    wait_ms(app, 250);
    tap(app, play);
    assert_int_equal(top(app), SCREEN_MENU);
    wait_ms(app, 250);
    tap(app, play);
    assert_int_equal(top(app), SCREEN_MATCH);
    rig_close(app);
}

TEST(pressing_play_twice_does_not_sit_the_player_out_again) {
    for (int by_key = 0; by_key < 2; by_key++) {
        App *app = open_phone();
        arrive(app, "room");
        bool *may = app->visit.render.room.may;
        may[MAY_PLAY] = true;
        wait_ms(app, 0);
        wait_ms(app, 1000);
        const SDL_FPoint at = centre_of(app, "play");
        tap(app, at);
        may[MAY_PLAY] = false;
        wait_ms(app, 50);
        assert_true(box_holds(rig_node(app, "sit-out")->box, at));
        for (int waited = 0; waited < 2; waited++) {
            wait_ms(app, 200);
            if (by_key) {
                shell_press(rig_shell(app), (Press){.action = ACTION_ACCEPT});
                wait_ms(app, 0);
            } else {
                tap(app, at);
            }
            assert_int_equal(rig_shows(app, "Sit out?"), waited);
        }
        rig_close(app);
    }
}

TEST(a_button_that_has_just_slid_under_a_finger_is_not_pressed) {
    App *app = open_phone();
    arrive(app, "match-menu");
    wait_ms(app, 1000);
    const Box before = rig_node(app, "leave")->box;
    bool *may = app->visit.render.room.may;
    may[MAY_SAY] = may[MAY_TIME_OUT] = may[MAY_PLAY_ON] = may[MAY_END_MATCH] = false;
    wait_ms(app, 16);
    assert_false(box_holds(before, centre_of(app, "leave")));
    tap(app, centre_of(app, "leave"));
    assert_int_equal(top(app), SCREEN_MATCH);
    rig_close(app);
}

TEST(a_tap_that_brings_back_the_viewers_controls_presses_none_of_them) {
    App *app = open_phone();
    arrive(app, "viewer");
    const SDL_FPoint back = centre_of(app, "back");
    wait_ms(app, 4000);
    assert_null(rig_find(app, "back"));
    tap(app, back);
    assert_int_equal(top(app), SCREEN_VIEWER);
    wait_ms(app, 500);
    tap(app, centre_of(app, "back"));
    assert_int_equal(top(app), SCREEN_MENU);
    rig_close(app);
}

TEST(a_cancelled_touch_is_no_tap) {
    App *app = open_phone();
    wait_ms(app, 1000);
    const SDL_FPoint play = centre_of(app, "play");
    finger(app, SDL_FINGERDOWN, play);
    shell_event(rig_shell(app), &(SDL_Event){.type = EVENT_TOUCH_CANCELLED});
    finger(app, SDL_FINGERUP, play);
    assert_int_equal(top(app), SCREEN_MENU);
    tap(app, play);
    assert_int_equal(top(app), SCREEN_MATCH);
    rig_close(app);
}

static App *open_replays(void **state, int count) {
    App *app = rig_open(1280, 720);
    for (int i = 0; i < count; i++) {
        scratch_write(state, verbatim("%03d" REPLAY_EXTENSION, i).chars, "a", 1);
    }
    SDL_strlcpy(app->replay_folder, ((Scratch *)*state)->path, sizeof app->replay_folder);
    rig_choose(app, "replays");
    return app;
}

TEST(however_slow_a_double_click_on_delete_is_it_deletes_nothing) {
    App *app = open_replays(state, 1);
    rig_key(app, SDL_SCANCODE_RIGHT);
    rig_look(app);
    const SDL_FPoint at = centre_of(app, "delete");
    rig_click(app, at, 1);
    assert_true(box_holds(rig_node(app, "delete-it")->box, at));
    rig_look(app);
    rig_click(app, at, 2);
    assert_int_equal(scratch_count(app->replay_folder), 1);
    rig_click(app, at, 1);
    assert_int_equal(scratch_count(app->replay_folder), 0);
    rig_close(app);
}

TEST(the_focus_comes_back_from_a_replays_card_to_that_replay) {
    App *app = open_replays(state, 300);
    for (int row = 1; row < 27; row++) {
        rig_key(app, SDL_SCANCODE_DOWN);
    }
    const Text chosen = verbatim("%s", rig_focus(app));
    assert_string_equal(chosen.chars, "273" REPLAY_EXTENSION);
    assert_true(app->ui.shown->count < 100);
    rig_key(app, SDL_SCANCODE_RIGHT);
    rig_key(app, SDL_SCANCODE_TAB);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    assert_string_equal(rig_focus(app), chosen.chars);
    rig_key(app, SDL_SCANCODE_DELETE);
    rig_choose(app, "delete-it");
    assert_int_not_equal(remove(scratch_path(state, chosen.chars).path), 0);
    assert_int_equal(scratch_count(app->replay_folder), 299);
    assert_string_equal(rig_focus(app), "272" REPLAY_EXTENSION);
    rig_close(app);
}

static App *open_room(void) {
    App *app = rig_open(640, 360);
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve(app), .mode = JOIN_CREATE});
    RUN_UNTIL(app, rig_shows(app, "Invite a friend"));
    return app;
}

static void let_a_friend_in(App *app) {
    /* The server must have heard that the player is on another screen. */
    for (int frame = 0; frame < 20; frame++) {
        rig_frame(app);
    }
    rig_guest(app, app->visit.invitation.invite, "Bo");
    RUN_UNTIL(app, rig_says(app, "The match waits for you"));
}

TEST(a_friends_arrival_leaves_the_rules_open_and_they_apply_to_the_match) {
    App *app = open_room();
    rig_choose(app, "rules");
    rig_key(app, SDL_SCANCODE_LEFT);
    let_a_friend_in(app);
    assert_true(rig_shows(app, "Rules"));
    rig_key(app, SDL_SCANCODE_LEFT);
    rig_choose(app, "done");
    RUN_UNTIL(app, app->visit.render.room.next_rules.points == 5);
    if (rig_find(app, "ready") != NULL) {
        rig_choose(app, "ready");
    }
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    assert_int_equal(app->visit.render.rules.points, 5);
    rig_close(app);
}

TEST(a_friends_arrival_leaves_a_half_typed_name) {
    App *app = open_room();
    rig_key(app, SDL_SCANCODE_R);
    rig_choose(app, "rename");
    rig_event(app, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "Wil"}});
    let_a_friend_in(app);
    rig_event(app, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "ma"}});
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_string_equal(app->settings.name.text, "Wilma");
    rig_close(app);
}

TEST(a_drag_from_the_last_match_moves_no_paddle_in_the_next) {
    App *app = rig_open(768, 1024);
    rig_tap(app, "play");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    const Canvas *canvas = app->ui.canvas;
    rig_finger(app, SDL_FINGERDOWN, 1, canvas_from_court(canvas, (SDL_FPoint){200, 360}));
    rig_finger(app, SDL_FINGERUP, 1, canvas_from_court(canvas, (SDL_FPoint){200, 160}));
    RUN_UNTIL(app, app->visit.render.seats[SIDE_LEFT].paddle_y < 300);
    navigation_replace(&app->navigation,
                       &(Destination){SCREEN_MATCH, .request = {VISIT_ALONE, .two_players = true}});
    RUN_UNTIL(app, app->visit.render.own_both && app->visit.render.phase == PHASE_COUNTDOWN);
    for (int frame = 0; frame < 10; frame++) {
        rig_frame(app);
    }
    assert_float_equal(app->visit.render.seats[SIDE_LEFT].paddle_y, CENTRE_Y, 0);
    rig_close(app);
}

TEST(two_changes_of_screen_in_one_frame_leave_the_match_open) {
    App *app = rig_open(640, 360);
    arrive(app, "room-rules");
    navigation_return_to(&app->navigation, SCREEN_MATCH);
    navigation_pop(&app->navigation);
    navigation_pop(&app->navigation);
    shell_draw(rig_shell(app));
    assert_int_equal(top(app), SCREEN_MATCH);
    rig_close(app);
}

TEST(a_status_is_news_once_and_a_timer_only_when_its_words_change) {
    App *app = rig_open(640, 360);
    arrive(app, "all-notices");
    RenderState *render = &app->visit.render;
    assert_true(rig_node(app, "connection")->is_news);
    render->room.timer_s = 9;
    wait_ms(app, 16);
    assert_false(rig_node(app, "connection")->is_news || rig_node(app, "score")->is_news);
    render->score.points[SIDE_RIGHT]++;
    render->link_lost = true;
    wait_ms(app, 16);
    assert_true(rig_node(app, "connection")->is_news && rig_node(app, "score")->is_news);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thumb_that_rested_through_the_last_rally_presses_nothing_on_the_result),
        cmocka_unit_test(the_second_tap_of_a_double_tap_presses_nothing_on_the_next_screen),
        cmocka_unit_test(pressing_play_twice_does_not_sit_the_player_out_again),
        cmocka_unit_test(a_button_that_has_just_slid_under_a_finger_is_not_pressed),
        cmocka_unit_test(a_tap_that_brings_back_the_viewers_controls_presses_none_of_them),
        cmocka_unit_test(a_cancelled_touch_is_no_tap),
        SCRATCH_TEST(however_slow_a_double_click_on_delete_is_it_deletes_nothing),
        SCRATCH_TEST(the_focus_comes_back_from_a_replays_card_to_that_replay),
        cmocka_unit_test(a_friends_arrival_leaves_the_rules_open_and_they_apply_to_the_match),
        cmocka_unit_test(a_friends_arrival_leaves_a_half_typed_name),
        cmocka_unit_test(a_drag_from_the_last_match_moves_no_paddle_in_the_next),
        cmocka_unit_test(two_changes_of_screen_in_one_frame_leave_the_match_open),
        cmocka_unit_test(a_status_is_news_once_and_a_timer_only_when_its_words_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
