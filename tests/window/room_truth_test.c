/* What the screens say about a room is true. The server and the other players are real. */
#include "tests/window/rig.h"

static App *open_room(Rules rules) {
    App *app = rig_open(640, 360);
    app->settings.name = (Name){"Ann"};
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve(app), .mode = JOIN_CREATE,
                                  .rules = rules});
    RUN_UNTIL(app, rig_shows(app, "Invite a friend"));
    return app;
}

static Invite invite_of(const App *app) {
    Invite invite = app->visit.invitation.invite;
    invite.has_fingerprint = false;
    return invite;
}

static void look(const Guest *guest, bool looking) {
    session_set_looking(connection_session(guest->connection), looking);
}

static void leave(Guest *guest) {
    connection_close(guest->connection);
    guest->connection = NULL;
}

/* Bo is left alone in a room that Ann opened, and Ann is back in the main menu. */
static Guest *leave_bo_alone(App *app, Invite *invite) {
    *invite = invite_of(app);
    Guest *bo = rig_guest(app, *invite, "Bo");
    navigation_return_to(&app->navigation, SCREEN_MENU);
    RUN_UNTIL(app, bo->render.room.people_count == 1);
    return bo;
}

TEST(a_link_shows_who_is_there_and_takes_no_seat_until_enter_plays_under_the_typed_name) {
    App *app = open_room((Rules){0});
    Invite invite;
    const Guest *bo = leave_bo_alone(app, &invite);
    navigation_push(&app->navigation,
                    &(Destination){SCREEN_ARRIVAL, .request = {VISIT_SERVER, .server = invite}});
    RUN_UNTIL(app, rig_says(app, "Bo is here."));
    assert_string_equal(rig_node(app, "name")->value, "Ann");
    assert_string_equal(rig_focus(app), "play");
    rig_event(app, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "Cy"}});
    assert_int_equal(bo->render.room.people_count, 1);
    assert_null(app->visit.connection);
    rig_key(app, SDL_SCANCODE_RETURN);
    RUN_UNTIL(app, bo->render.room.people_count == 2 && app->visit.render.own != SIDE_NONE);
    assert_string_equal(app->visit.render.seats[app->visit.render.own].name.text, "Cy");
    rig_close(app);
}

TEST(a_dead_link_says_so_before_anything_is_pressed) {
    App *app = rig_open(640, 360);
    Invite invite = rig_serve(app);
    invite.has_code = true;
    invite.key.bytes[0] = 1;
    navigation_push(&app->navigation,
                    &(Destination){SCREEN_ARRIVAL, .request = {VISIT_SERVER, .server = invite}});
    RUN_UNTIL(app, rig_says(app, failure_text(ENGLISH, &(Failure){FAILURE_REFUSED,
                                                                  .refusal = REFUSAL_NO_SUCH_ROOM})
                                     .chars));
    rig_close(app);
}

TEST(a_guest_is_told_that_the_owner_is_away) {
    App *app = rig_open(640, 360);
    const Guest *owner = rig_host(app, rig_serve(app), "Bo");
    Invite invite;
    RUN_UNTIL(app, connection_invite(owner->connection, &invite));
    invite.has_fingerprint = false;
    look(owner, false);
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = invite});
    RUN_UNTIL(app, rig_says(app, "Whoever invited you is away"));
    look(owner, true);
    RUN_UNTIL(app, !rig_says(app, "Whoever invited you is away"));
    rig_close(app);
}

TEST(someone_who_leaves_or_is_removed_is_not_said_to_have_joined) {
    App *app = open_room((Rules){0});
    Guest *bo = rig_guest(app, invite_of(app), "Bo");
    const Guest *cy = rig_guest(app, invite_of(app), "Cy");
    RUN_UNTIL(app, rig_says(app, "Cy joined.") && cy->render.room.own_id != 0);
    RUN_UNTIL(app, !rig_says(app, "joined"));
    visit_request(&app->visit, (Request){REQUEST_REMOVE, .person = cy->render.room.own_id});
    RUN_UNTIL(app, rig_says(app, "Cy was removed."));
    leave(bo);
    RUN_UNTIL(app, rig_says(app, "Bo left."));
    assert_false(rig_says(app, "joined"));
    rig_close(app);
}

TEST(an_absent_players_countdown_shows_on_the_court_and_over_a_card) {
    App *app = open_room((Rules){0});
    const Guest *bo = rig_guest(app, invite_of(app), "Bo");
    const Guest *cy = rig_guest(app, invite_of(app), "Cy");
    RUN_UNTIL(app, cy->render.prompt == PROMPT_PLAY_OR_WATCH);
    connection_command(cy->connection, COMMAND_ACCEPT);
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    look(bo, false);
    RUN_UNTIL(app, rig_says(app, "s to come back, or"));
    RUN_UNTIL(app, rig_says(app, "Bo is away."));
    rig_key(app, SDL_SCANCODE_ESCAPE);
    assert_non_null(rig_find(app, "resume"));
    assert_true(rig_says(app, "s to come back, or"));
    rig_close(app);
}

TEST(a_player_who_comes_back_is_told_of_the_forfeit) {
    App *app = open_room((Rules){0});
    const Guest *bo = rig_guest(app, invite_of(app), "Bo");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    app_show(app, SCREEN_SETTINGS);
    RUN_UNTIL(app, bo->render.room.may[MAY_END_MATCH]);
    session_request(connection_session(bo->connection), (Request){.kind = REQUEST_END_MATCH});
    RUN_UNTIL(app, app->visit.render.own == SIDE_NONE);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, rig_says(app, "Your opponent stopped waiting for you"));
    rig_close(app);
}

TEST(a_player_who_comes_back_to_a_result_is_not_told_that_they_have_their_paddle) {
    App *app = open_room((Rules){1, .speed = BALL_FAST});
    const Guest *bo = rig_guest(app, invite_of(app), "Bo");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_RALLY);
    app_show(app, SCREEN_SETTINGS);
    RUN_UNTIL(app, bo->render.phase == PHASE_OVER && app->visit.render.seats[SIDE_LEFT].stand_in);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, !app->visit.render.seats[SIDE_LEFT].stand_in);
    RUN_UNTIL(app, rig_shows(app, "Result"));
    assert_false(rig_says(app, "paddle back"));
    rig_close(app);
}

static void play_until_result(App *app) {
    RUN_UNTIL(app, rig_shows(app, "Result") && app->visit.render.room.result.id != 0);
}

TEST(a_result_keeps_its_names_and_offers_the_computer_once_a_stranger_has_left) {
    App *app = rig_open(640, 360);
    const Invite server = rig_serve_to(app, 1);
    app->settings.name = (Name){"Ann"};
    Guest *bo = rig_guest(app, server, "Bo");
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = server});
    play_until_result(app);
    assert_string_equal(rig_node(app, "again")->text, "Rematch");
    leave(bo);
    RUN_UNTIL(app, rig_find(app, "play-computer") != NULL);
    assert_true(rig_says(app, "Bo has left."));
    assert_non_null(SDL_strstr(rig_node(app, "score")->text, "Bo "));
    rig_close(app);
}

TEST(a_series_is_scored_by_name_and_sitting_out_of_it_asks_first) {
    App *app = open_room((Rules){1, 3, .speed = BALL_FAST});
    rig_guest(app, invite_of(app), "Bo");
    play_until_result(app);
    const bool won = app->visit.render.winner == SIDE_LEFT;
    assert_string_equal(rig_node(app, "series")->text,
                        won ? "Best of 3: Ann 1, Bo 0." : "Best of 3: Ann 0, Bo 1.");
    rig_choose(app, "room");
    rig_choose(app, "sit-out");
    assert_true(rig_says(app, "Your series is not over."));
    rig_close(app);
}

TEST(reset_brings_back_the_servers_own_rules) {
    App *app = rig_open(640, 360);
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve_to(app, 4), .mode = JOIN_CREATE,
                                  .rules.points = 21});
    RUN_UNTIL(app, rig_find(app, "rules") != NULL);
    rig_choose(app, "rules");
    rig_choose(app, "reset");
    assert_string_equal(rig_node(app, "points")->value, "4");
    rig_close(app);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_link_shows_who_is_there_and_takes_no_seat_until_enter_plays_under_the_typed_name),
        cmocka_unit_test(a_dead_link_says_so_before_anything_is_pressed),
        cmocka_unit_test(a_guest_is_told_that_the_owner_is_away),
        cmocka_unit_test(someone_who_leaves_or_is_removed_is_not_said_to_have_joined),
        cmocka_unit_test(an_absent_players_countdown_shows_on_the_court_and_over_a_card),
        cmocka_unit_test(a_player_who_comes_back_is_told_of_the_forfeit),
        cmocka_unit_test(
            a_player_who_comes_back_to_a_result_is_not_told_that_they_have_their_paddle),
        cmocka_unit_test(a_result_keeps_its_names_and_offers_the_computer_once_a_stranger_has_left),
        cmocka_unit_test(a_series_is_scored_by_name_and_sitting_out_of_it_asks_first),
        cmocka_unit_test(reset_brings_back_the_servers_own_rules),
    };
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
