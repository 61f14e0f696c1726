/* A cup on a real server, started and ended from the window. */
#include "tests/window/rig.h"

static const CupView *cup_of(const App *app) {
    return &app->visit.render.room.cup;
}

TEST(the_owner_chooses_a_length_waits_for_people_starts_the_cup_and_ends_it) {
    App *app = rig_open(640, 360);
    app->settings.name = (Name){"Ann"};
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve(app), .mode = JOIN_CREATE});
    RUN_UNTIL(app, rig_shows(app, "Invite a friend"));
    rig_choose(app, "start-a-cup");
    rig_key(app, SDL_SCANCODE_LEFT);
    rig_choose(app, "open-cup");
    const Guest *bo = rig_guest(app, app->visit.invitation.invite, "Bo");
    rig_guest(app, app->visit.invitation.invite, "Cy");
    RUN_UNTIL(app, rig_says(app, "3 players are in"));
    assert_true(rig_says(app, "10 minutes of heats"));
    assert_false(rig_says(app, "joined.") || rig_says(app, "You are watching"));

    rig_choose(app, "start-cup");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN && rig_says(app, "Match clock 2:"));
    assert_true(
        session_request(connection_session(bo->connection), (Request){.kind = REQUEST_SIT_OUT}));
    RUN_UNTIL(app, rig_says(app, "Bo forfeited the match.") &&
                       rig_says(app, "You are No. 1 of 3") && rig_says(app, "You play Cy next."));
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN && app->ui.title == NULL);

    rig_key(app, SDL_SCANCODE_ESCAPE);
    rig_choose(app, "standings");
    assert_int_equal(rig_node(app, "standings")->role, ROLE_TABLE);
    rig_choose(app, "end-cup");
    rig_choose(app, "agree");
    RUN_UNTIL(app, rig_shows(app, "You are the champion"));
    assert_int_equal(cup_of(app)->stage, CUP_PODIUM);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_owner_chooses_a_length_waits_for_people_starts_the_cup_and_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
