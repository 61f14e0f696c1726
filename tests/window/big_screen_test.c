/* A room's big screen, on a real server. */
#include "tests/window/rig.h"

static App *open_big_screen(void) {
    App *app = rig_open(640, 360);
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve_to(app, 1), .mode = JOIN_CREATE,
                                  .big_screen = true});
    RUN_UNTIL(app, rig_find(app, "qr-code") != NULL);
    return app;
}

TEST(it_shows_who_arrives_and_then_their_match_and_is_never_one_of_them) {
    App *app = open_big_screen();
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(app->visit.invitation.invite.code, code);
    assert_string_equal(rig_node(app, "code")->text, code);
    const Guest *bo = rig_guest(app, app->visit.invitation.invite, "Bo");
    RUN_UNTIL(app, rig_says(app, "1 player is here") && rig_says(app, "Bo"));
    assert_null(rig_find(app, "standings"));
    const Guest *cy = rig_guest(app, app->visit.invitation.invite, "Cy");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_RALLY);
    assert_true(bo->render.own != SIDE_NONE && cy->render.own != SIDE_NONE);
    assert_int_equal(bo->render.room.people_count, 2);
    assert_false(app->visit.render.room.may[MAY_REMOVE]);
    RUN_UNTIL(app, rig_says(app, " wins!") && rig_find(app, "place.2") != NULL);
    const Side winner = app->visit.render.winner;
    RUN_UNTIL(app, SDL_strcmp(rig_node(app, "place.1")->text,
                              app->visit.render.seats[winner].name.text) == 0);
    assert_non_null(rig_find(app, "qr-code"));
    assert_int_equal(app->ui.position.dialog, 0);
    rig_close(app);
}

TEST(whoever_opened_a_room_gives_up_their_seat_to_show_it) {
    App *app = rig_open(640, 360);
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve(app), .mode = JOIN_CREATE});
    RUN_UNTIL(app, rig_find(app, "big-screen") != NULL);
    const Invite invite = app->visit.invitation.invite;
    rig_choose(app, "big-screen");
    RUN_UNTIL(app, rig_says(app, "Nobody is here yet"));
    assert_int_equal(app->visit.invitation.invite.code, invite.code);
    const Guest *bo = rig_guest(app, invite, "Bo");
    RUN_UNTIL(app, rig_says(app, "1 player is here") && bo->render.room.people_count == 1);
    rig_close(app);
}

TEST(it_comes_back_by_itself_after_its_connection_has_failed) {
    App *app = open_big_screen();
    const Invite invite = app->visit.invitation.invite;
    rig_guest(app, invite, "Bo");
    app->visit.failure = (Failure){.kind = FAILURE_CONNECTION_LOST};
    RUN_UNTIL(app, rig_says(app, "Rejoining"));
    RUN_UNTIL(app, !rig_says(app, "Rejoining") && rig_says(app, "1 player is here"));
    assert_int_equal(app->visit.invitation.invite.code, invite.code);
    assert_int_equal(app->visit.render.own, SIDE_NONE);
    rig_close(app);
}

static int control_count(const App *app) {
    int count = 0;
    for (int i = 0; i < app->ui.shown->count; i++) {
        count += app->ui.shown->nodes[i].takes != TAKES_NOTHING;
    }
    return count;
}

TEST(the_owners_starts_a_cup_hides_its_code_and_ends_it_on_a_podium) {
    App *app = open_big_screen();
    const char *const names[] = {"Bo", "Cy", "Di", "Ed"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        rig_guest(app, app->visit.invitation.invite, names[i]);
    }
    const CupView *cup = &app->visit.render.room.cup;
    visit_request(&app->visit, (Request){REQUEST_OPEN_CUP, .cup = {5, .points = 1}});
    RUN_UNTIL(app, rig_says(app, "Scan to join the cup") && rig_says(app, "4 players are here"));
    rig_choose(app, "start-cup");
    RUN_UNTIL(app, rig_find(app, "clock") != NULL && rig_find(app, "place.4") != NULL);
    assert_int_equal(cup->plan.minutes, 5);
    assert_int_equal(control_count(app), 2);
    rig_choose(app, "hide-invite");
    assert_true(rig_find(app, "qr-code") == NULL && rig_find(app, "code") == NULL);
    RUN_UNTIL(app, app->visit.render.phase == PHASE_RALLY && !app->visit.render.score.unscored);
    RUN_UNTIL(app, cup->standings[0].wins > 0);
    rig_choose(app, "end-cup");
    rig_choose(app, "agree");
    RUN_UNTIL(app, rig_find(app, "champion") != NULL);
    assert_true(rig_says(app, verbatim("%s is the champion!", cup->standings[0].name.text).chars));
    assert_int_equal(cup->count, 4);
    rig_close(app);
}

TEST(a_guests_offers_nothing_to_press) {
    App *app = rig_open(640, 360);
    const Guest *owner = rig_host(app, rig_serve(app), "Bo");
    Invite invite;
    RUN_UNTIL(app, connection_invite(owner->connection, &invite));
    invite.has_fingerprint = false;
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = invite, .big_screen = true});
    RUN_UNTIL(app, rig_says(app, "1 player is here"));
    assert_int_equal(control_count(app), 0);
    rig_close(app);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_who_arrives_and_then_their_match_and_is_never_one_of_them),
        cmocka_unit_test(whoever_opened_a_room_gives_up_their_seat_to_show_it),
        cmocka_unit_test(the_owners_starts_a_cup_hides_its_code_and_ends_it_on_a_podium),
        cmocka_unit_test(a_guests_offers_nothing_to_press),
        cmocka_unit_test(it_comes_back_by_itself_after_its_connection_has_failed),
    };
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
