/* Nothing is scored against, or taken from, someone who is not looking, but by a choice or a
 * countdown. promises_test.c tries that on random evenings; these are the particular cases. */
#include "tests/sim/scenes.h"

static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};
static const PlayerOptions ACE = {.link = "city", .skill = BOT_ACE};
static const PlayerOptions LOSER = {.link = "city", .steer = steer_still};
static const LobbyOptions LONG_MATCH = {.points = POINTS_LIMIT};

TEST(a_match_waits_for_a_friend_whose_tab_is_in_the_background) {
    World *world = world_create((LobbyOptions){.points = 1});
    const Player *host = open_room(world, (Rules){0}, ACE);
    const Player *guest = invite_guest(host, LOSER);
    for (int64_t match = 0; match < 2; match++) {
        session_set_looking(guest->session, false);
        world_run(world, 300 * SECOND);
        assert_int_equal(world->events[LOBBY_MATCH_STARTED], match);
        assert_int_equal(host->render->prompt, PROMPT_OPPONENT_AWAY);
        assert_int_equal(host->render->room.presence[SIDE_RIGHT], PRESENCE_AWAY);
        assert_true(host->render->room.people[1].away);
        session_set_looking(guest->session, true);
        ASSERT_WITHIN(world, SECOND, guest->render->phase == PHASE_COUNTDOWN);
        ASSERT_WITHIN(world, 100 * SECOND, world->events[LOBBY_MATCH_ENDED] > match);
    }
    world_destroy(world);
}

TEST(looking_away_dodges_no_rally_and_no_other_is_scored) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const Duel duel = duel_start((LobbyOptions){.seed = seed}, SHY, SHY);
        session_set_looking(duel.guest->session, false);
        world_run(duel.world, 400 * SECOND);
        assert_int_equal(points_played(duel.host), 1);
        assert_true(duel.host->render->score.unscored && duel.host->render->room.may[MAY_PLAY_ON]);
        session_set_looking(duel.guest->session, true);
        ASSERT_WITHIN(duel.world, 2 * SECOND,
                      faces_player(duel.guest) && duel.guest->render->phase == PHASE_COUNTDOWN &&
                          !duel.guest->render->score.unscored);
        world_destroy(duel.world);
    }
}

TEST(nothing_is_played_while_neither_looks_or_while_a_lone_player_does_not) {
    const Duel duel = duel_start(LONG_MATCH, LOSER, LOSER);
    Player *alone = world_add(duel.world, SHY);
    ASSERT_WITHIN(duel.world, 5 * SECOND, alone->render->phase == PHASE_RALLY);
    for (const Player *player = duel.world->players; player != NULL; player = player->next) {
        session_set_looking(player->session, false);
    }
    world_run(duel.world, SECOND);
    const int64_t points = duel.world->events[LOBBY_ROUND_TRIP];
    const int played = points_played(duel.host);
    world_run(duel.world, 200 * SECOND);
    assert_int_equal(duel.world->events[LOBBY_ROUND_TRIP], points);
    assert_int_equal(points_played(duel.host), played);
    assert_int_equal(alone->render->prompt, PROMPT_RESUME);
    world_destroy(duel.world);
}

TEST(looking_in_for_a_moment_does_not_cancel_the_choice_to_play_on) {
    const Duel duel = duel_start((LobbyOptions){.points = 3}, SHY, SHY);
    session_set_looking(duel.guest->session, false);
    ASSERT_WITHIN(duel.world, 100 * SECOND, request(duel.host, REQUEST_PLAY_ON));
    for (int blink = 0; blink < 200 && duel.world->events[LOBBY_MATCH_ENDED] == 0; blink++) {
        session_set_looking(duel.guest->session, duel.host->render->phase == PHASE_COUNTDOWN);
        world_run(duel.world, 300 * MILLISECOND);
        session_set_looking(duel.guest->session, false);
        world_run(duel.world, 2 * SECOND);
    }
    assert_int_equal(duel.world->events[LOBBY_MATCH_ENDED], 1);
    assert_int_equal(duel.guest->render->room.missed, MISSED_PLAYED_ON);
    world_destroy(duel.world);
}

TEST(choosing_to_play_on_does_not_waive_the_choosers_own_absence) {
    const Duel duel = duel_start(LONG_MATCH, SHY, SHY);
    session_set_looking(duel.guest->session, false);
    ASSERT_WITHIN(duel.world, 100 * SECOND, request(duel.host, REQUEST_PLAY_ON));
    world_run(duel.world, SECOND);
    const int points = points_played(duel.host);
    session_set_looking(duel.host->session, false);
    session_set_looking(duel.guest->session, true);
    world_run(duel.world, 200 * SECOND);
    assert_int_equal(points_played(duel.guest), points);
    world_destroy(duel.world);
}

TEST(a_time_out_with_no_limit_outlasts_a_sleeping_phone_and_offers_no_forfeit) {
    const Duel duel = duel_start(LONG_MATCH, SHY, SHY);
    assert_true(request(duel.host, REQUEST_TIME_OUT));
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.guest->render->room.phase == ROOM_TIME_OUT);
    assert_true(request(duel.guest, REQUEST_TIME_OUT));
    world_run(duel.world, SECOND);
    world_sleep(duel.guest, 3600 * SECOND);
    world_run(duel.world, 3590 * SECOND);
    assert_false(duel.host->render->room.may[MAY_END_MATCH]);
    assert_int_equal(lobby_players(duel.world->lobby), 1);
    world_run(duel.world, 15 * SECOND);
    assert_int_equal(duel.guest->render->prompt, PROMPT_END_TIME_OUT);
    session_command(duel.host->session, COMMAND_ACCEPT);
    session_command(duel.guest->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(duel.world, 100 * SECOND,
                  points_played(duel.guest) == 2 && faces_player(duel.host));
    assert_int_equal(duel.world->events[LOBBY_EXPIRED], 0);
    world_destroy(duel.world);
}

TEST(a_queue_starts_a_whole_countdown_on_an_absent_player_who_is_told_on_their_return) {
    const Duel duel = duel_start(LONG_MATCH, CITY, SHY);
    session_set_looking(duel.guest->session, false);
    world_run(duel.world, 300 * SECOND);
    const Player *third = invite_guest(duel.host, CITY);
    world_run(duel.world, 60 * SECOND);
    for (const Player *player = duel.world->players; player != NULL; player = player->next) {
        assert_int_equal(player->render->room.countdowns[SIDE_RIGHT].kind, COUNTDOWN_RETURN);
        assert_in_range(player->render->room.countdowns[SIDE_RIGHT].seconds, 6, 8);
    }
    ASSERT_WITHIN(duel.world, 15 * SECOND, faces_player(third));
    world_run(duel.world, 100 * SECOND);
    session_set_looking(duel.guest->session, true);
    world_run(duel.world, 9 * SECOND);
    assert_int_equal(duel.guest->render->room.missed, MISSED_COUNTDOWN);
    ASSERT_WITHIN(duel.world, 2 * SECOND, duel.guest->render->room.missed == MISSED_NOTHING);
    world_destroy(duel.world);
}

TEST(when_neither_taps_between_matches_both_see_the_countdown_and_the_one_behind_gives_way) {
    PlayerOptions host = LOSER;
    PlayerOptions guest = ACE;
    host.join.rules.best_of = 3;
    host.ignores_prompts = guest.ignores_prompts = true;
    const Duel duel = duel_start((LobbyOptions){.points = 3}, host, guest);
    const Player *third = invite_guest(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.guest->render->winner == SIDE_RIGHT);
    assert_int_equal(duel.guest->render->room.countdowns[SIDE_RIGHT].kind, COUNTDOWN_ANSWER);
    assert_in_range(duel.guest->render->room.countdowns[SIDE_RIGHT].seconds, 29, 30);
    ASSERT_WITHIN(duel.world, 32 * SECOND, third->render->own == SIDE_LEFT);
    assert_int_equal(duel.guest->render->own, SIDE_RIGHT);
    world_destroy(duel.world);
}

TEST(someone_who_is_away_for_their_turn_is_called_once_and_stays_first) {
    const Duel duel = duel_start((LobbyOptions){.points = 2}, ACE, LOSER);
    Player *away = invite_guest(duel.host, CITY);
    world_run(duel.world, SECOND);
    away->options.ignores_prompts = true;
    session_set_looking(away->session, false);
    const Player *keen = invite_guest(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, away->render->prompt == PROMPT_SEAT_OFFERED);
    ASSERT_WITHIN(duel.world, SECOND,
                  keen->render->room.countdowns[SIDE_NONE].kind == COUNTDOWN_CALL);
    ASSERT_WITHIN(duel.world, 17 * SECOND, faces_player(keen));
    assert_int_equal(away->render->room.missed, MISSED_TURN);
    assert_int_equal(room_view_first_in(&keen->render->room, PLACE_QUEUE)->id,
                     away->render->room.own_id);
    world_destroy(duel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_waits_for_a_friend_whose_tab_is_in_the_background),
        cmocka_unit_test(looking_away_dodges_no_rally_and_no_other_is_scored),
        cmocka_unit_test(nothing_is_played_while_neither_looks_or_while_a_lone_player_does_not),
        cmocka_unit_test(looking_in_for_a_moment_does_not_cancel_the_choice_to_play_on),
        cmocka_unit_test(choosing_to_play_on_does_not_waive_the_choosers_own_absence),
        cmocka_unit_test(a_time_out_with_no_limit_outlasts_a_sleeping_phone_and_offers_no_forfeit),
        cmocka_unit_test(
            a_queue_starts_a_whole_countdown_on_an_absent_player_who_is_told_on_their_return),
        cmocka_unit_test(
            when_neither_taps_between_matches_both_see_the_countdown_and_the_one_behind_gives_way),
        cmocka_unit_test(someone_who_is_away_for_their_turn_is_called_once_and_stays_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
