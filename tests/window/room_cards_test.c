/* A private room on a real server, worked from the window, and seen by the other players. */
#include "tests/window/rig.h"

static App *open_room(void) {
    App *app = rig_open(640, 360);
    app->settings.name = (Name){"Ann"};
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = rig_serve(app), .mode = JOIN_CREATE});
    RUN_UNTIL(app, rig_shows(app, "Invite a friend"));
    return app;
}

static Guest *invite(App *app, const char *name) {
    return rig_guest(app, app->visit.invitation.invite, name);
}

/* The window's player, as the guest sees them. */
static RoomPerson seen_by(const App *app, const Guest *guest) {
    const RoomPerson *person = room_view_person(&guest->render.room, app->visit.render.room.own_id);
    return person != NULL ? *person : (RoomPerson){0};
}

TEST(a_room_opens_on_its_invite_and_one_key_warms_up_unscored) {
    App *app = open_room();
    rig_key(app, SDL_SCANCODE_RETURN);
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN && app->ui.title == NULL);
    assert_true(app->visit.render.score.unscored);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, rig_find(app, "warm-up") != NULL);

    rig_choose(app, "rules");
    rig_key(app, SDL_SCANCODE_LEFT);
    rig_choose(app, "done");
    RUN_UNTIL(app, app->visit.render.room.next_rules.points == 7);
    const Guest *guest = invite(app, "Bo");
    RUN_UNTIL(app, guest->render.phase == PHASE_COUNTDOWN && app->ui.title == NULL);
    assert_int_equal(guest->render.rules.points, 7);
    rig_key(app, SDL_SCANCODE_I);
    assert_true(rig_shows(app, "Invite a friend"));
    rig_key(app, SDL_SCANCODE_I);
    assert_null(app->ui.title);
    rig_close(app);
}

TEST(a_phrase_a_new_name_a_time_out_and_sitting_out_reach_the_others) {
    App *app = open_room();
    const Guest *guest = invite(app, "Bo");
    RUN_UNTIL(app, app->visit.render.room.may[MAY_TIME_OUT] && app->ui.title == NULL);
    rig_key(app, SDL_SCANCODE_2);
    RUN_UNTIL(app, seen_by(app, guest).phrase == PHRASE_NICE_SHOT);
    rig_key(app, SDL_SCANCODE_T);
    RUN_UNTIL(app, rig_shows(app, "Time-out") && guest->render.room.phase == ROOM_TIME_OUT);
    assert_string_equal(rig_node(app, "time-outs")->text,
                        "You have 1 time-out left in this match.");

    rig_key(app, SDL_SCANCODE_R);
    rig_choose(app, "rename");
    rig_event(app, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "Cy"}});
    rig_key(app, SDL_SCANCODE_RETURN);
    RUN_UNTIL(app, SDL_strcmp(seen_by(app, guest).name.text, "Cy") == 0);

    rig_choose(app, "sit-out");
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_true(rig_shows(app, "Time-out"));
    rig_key(app, SDL_SCANCODE_R);
    rig_choose(app, "sit-out");
    rig_choose(app, "agree");
    RUN_UNTIL(app,
              seen_by(app, guest).place == PLACE_WATCHING && app->visit.render.room.may[MAY_PLAY]);
    rig_key(app, SDL_SCANCODE_R);
    rig_choose(app, "play");
    RUN_UNTIL(app, seen_by(app, guest).place != PLACE_WATCHING);
    rig_close(app);
}

TEST(the_owner_removes_a_person_and_changes_the_invite) {
    App *app = open_room();
    const Invite old = app->visit.invitation.invite;
    const Guest *stays = invite(app, "Bo");
    const Guest *goes = invite(app, "Cy");
    RUN_UNTIL(app, app->visit.render.room.people_count == 3 &&
                       app->visit.render.phase == PHASE_COUNTDOWN);
    rig_key(app, SDL_SCANCODE_R);
    RUN_UNTIL(app, goes->render.room.own_id != 0);
    rig_choose(app, verbatim("person.%u", (unsigned)goes->render.room.own_id).chars);
    rig_choose(app, "agree");
    RUN_UNTIL(app, connection_failure(goes->connection) != NULL);
    assert_int_equal(connection_failure(goes->connection)->refusal, REFUSAL_REMOVED);

    rig_choose(app, "new-invite");
    rig_choose(app, "agree");
    RUN_UNTIL(app, app->visit.invitation.invite.code != old.code);
    char url[INVITE_SIZE];
    invitation_url(&app->visit.invitation, url);
    assert_string_equal(app->clipboard.text, url);
    assert_null(connection_failure(stays->connection));
    rig_close(app);
}

TEST(a_later_arrival_chooses_whether_to_play_next) {
    App *app = open_room();
    VisitRequest again = {VISIT_SERVER, .server = app->visit.invitation.invite};
    again.server.has_fingerprint = false;
    const Guest *first = invite(app, "Bo");
    navigation_return_to(&app->navigation, SCREEN_MENU);
    RUN_UNTIL(app, first->render.room.people_count == 1);
    const Guest *second = rig_guest(app, again.server, "Cy");
    RUN_UNTIL(app, second->render.own != SIDE_NONE);
    app_play(app, &again);
    RUN_UNTIL(app, rig_shows(app, "Play or watch?"));
    rig_choose(app, "play-next");
    RUN_UNTIL(app, seen_by(app, first).place == PLACE_QUEUE);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_opens_on_its_invite_and_one_key_warms_up_unscored),
        cmocka_unit_test(a_phrase_a_new_name_a_time_out_and_sitting_out_reach_the_others),
        cmocka_unit_test(the_owner_removes_a_person_and_changes_the_invite),
        cmocka_unit_test(a_later_arrival_chooses_whether_to_play_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
