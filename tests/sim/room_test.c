/* A private room as a place: its series, queue, rules and time-outs. */
#include "tests/sim/scenes.h"

static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};
static const PlayerOptions LOSER = {.link = "city", .steer = steer_still};
static const PlayerOptions ACE = {.link = "city", .skill = BOT_ACE};
static const LobbyOptions SHORT_MATCH = {.points = 2};

static Place place_of(const Player *player) {
    const RoomView *room = &player->render->room;
    const RoomPerson *own = room_view_person(room, room->own_id);
    return own == NULL ? PLACE_COUNT : own->place;
}

static Player *join_queue(const Player *member, PlayerOptions options) {
    Player *player = invite_guest(member, options);
    ASSERT_WITHIN(member->world, SECOND, player->render->room.may[MAY_SIT_OUT]);
    request(player, REQUEST_PLAY);
    ASSERT_WITHIN(member->world, SECOND, place_of(player) == PLACE_QUEUE);
    return player;
}

TEST(a_room_opens_on_the_invite_and_its_warm_up_is_unscored) {
    World *world = world_create(SHORT_MATCH);
    Player *host = open_room(world, (Rules){0}, SHY);
    host->options.steer = steer_still;
    world_run(world, 30 * SECOND);
    assert_int_equal(host->render->prompt, PROMPT_WARM_UP);
    assert_false(host->render->ball_visible);
    session_command(host->session, COMMAND_ACCEPT);
    world_run(world, 60 * SECOND);
    assert_true(world->events[LOBBY_ROUND_TRIP] > 5);
    assert_true(host->render->score.unscored);
    assert_int_equal(points_played(host), 0);
    assert_int_equal(world->events[LOBBY_MATCH_STARTED], 0);
    const Player *guest = invite_guest(host, SHY);
    ASSERT_WITHIN(world, SECOND, faces_player(guest) && guest->render->phase == PHASE_COUNTDOWN);
    ASSERT_WITHIN(world, 60 * SECOND, points_played(guest) == 1);
    world_destroy(world);
}

TEST(a_series_is_played_out_across_a_dropped_link_before_anyone_gives_way) {
    World *world = world_create(SHORT_MATCH);
    const Player *host = open_room(world, (Rules){.best_of = 3}, ACE);
    Player *guest = invite_guest(host, LOSER);
    ASSERT_WITHIN(world, SECOND, faces_player(guest));
    const Player *third = join_queue(host, CITY);
    ASSERT_WITHIN(world, 100 * SECOND, guest->render->room.series[SIDE_LEFT] == 1);
    assert_int_equal(guest->render->phase, PHASE_OVER);
    assert_int_equal(guest->render->room.series_winner, SIDE_NONE);
    ASSERT_WITHIN(world, SECOND, guest->render->phase == PHASE_COUNTDOWN);
    world_cut(guest, 20 * SECOND);
    world_run(world, 23 * SECOND);
    assert_true(faces_player(guest));
    assert_int_equal(guest->render->room.series[SIDE_LEFT], 1);
    ASSERT_WITHIN(world, 100 * SECOND, guest->render->room.series_winner == SIDE_LEFT);
    assert_true(guest->render->room.leaving[SIDE_RIGHT]);
    assert_int_equal(guest->render->prompt, PROMPT_NONE);
    ASSERT_WITHIN(world, 6 * SECOND, faces_player(third) && place_of(guest) == PLACE_QUEUE);
    assert_int_equal(third->render->room.series[SIDE_LEFT], 0);
    assert_int_equal(third->render->room.people[0].wins, 2);
    world_destroy(world);
}

TEST(the_tally_counts_rematches) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    ASSERT_WITHIN(duel.world, 300 * SECOND, duel.world->events[LOBBY_MATCH_ENDED] == 3);
    world_run(duel.world, 2 * SECOND);
    const RoomView *room = &duel.guest->render->room;
    assert_int_equal(room->tally[SIDE_LEFT] + room->tally[SIDE_RIGHT], 3);
    assert_int_equal(room->people[0].wins, room->tally[SIDE_LEFT]);
    world_destroy(duel.world);
}

TEST(a_later_arrival_chooses_and_one_who_watches_is_left_alone) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    Player *third = invite_guest(duel.host, SHY);
    ASSERT_WITHIN(duel.world, SECOND, third->render->prompt == PROMPT_PLAY_OR_WATCH);
    assert_true(request(third, REQUEST_SIT_OUT));
    ASSERT_WITHIN(duel.world, SECOND, third->render->prompt == PROMPT_NONE);
    third->options.ignores_prompts = false;
    ASSERT_WITHIN(duel.world, 200 * SECOND, duel.world->events[LOBBY_MATCH_STARTED] == 3);
    assert_int_equal(place_of(third), PLACE_WATCHING);
    assert_true(request(third, REQUEST_PLAY));
    ASSERT_WITHIN(duel.world, 100 * SECOND, faces_player(third));
    assert_int_equal(duel.world->events[LOBBY_MATCH_ENDED], 3);
    world_destroy(duel.world);
}

TEST(someone_who_does_not_answer_their_turn_is_passed_over) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    const Player *asleep = join_queue(duel.host, SHY);
    const Player *keen = join_queue(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, asleep->render->prompt == PROMPT_SEAT_OFFERED);
    assert_int_equal(asleep->render->room.timer_s, 15);
    world_run(duel.world, 14 * SECOND);
    assert_int_equal(keen->render->own, SIDE_NONE);
    ASSERT_WITHIN(duel.world, 2 * SECOND, faces_player(keen));
    assert_int_equal(asleep->render->prompt, PROMPT_PLAY_OR_WATCH);
    world_destroy(duel.world);
}

TEST(a_winner_who_does_not_answer_is_passed_over_too) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    duel.host->options.ignores_prompts = true;
    const Player *third = join_queue(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.host->render->prompt == PROMPT_READY);
    ASSERT_WITHIN(duel.world, 16 * SECOND,
                  duel.host->render->own == SIDE_NONE && faces_player(third) &&
                      faces_player(duel.guest));
    world_destroy(duel.world);
}

TEST(a_room_may_take_turns_whoever_wins) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    assert_true(session_request(duel.host->session,
                                (Request){.kind = REQUEST_RULES, .rotation = ROTATION_TAKE_TURNS}));
    const Player *third = join_queue(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, faces_player(third) && faces_player(duel.guest));
    ASSERT_WITHIN(duel.world, 100 * SECOND, faces_player(third) && faces_player(duel.host));
    world_destroy(duel.world);
}

TEST(the_host_sits_out_and_steps_back_in_and_the_room_goes_on) {
    const Duel duel = duel_start(SHORT_MATCH, CITY, CITY);
    const Player *third = join_queue(duel.host, CITY);
    assert_true(request(duel.host, REQUEST_SIT_OUT));
    ASSERT_WITHIN(duel.world, 7 * SECOND, faces_player(third) && faces_player(duel.guest));
    assert_int_equal(place_of(duel.host), PLACE_WATCHING);
    assert_true(request(duel.host, REQUEST_PLAY));
    ASSERT_WITHIN(duel.world, 200 * SECOND, faces_player(duel.host));
    world_destroy(duel.world);
}

TEST(leaving_a_lost_match_does_not_cost_the_opponent_their_win) {
    const Duel duel = duel_start((LobbyOptions){0}, ACE, LOSER);
    const Player *third = join_queue(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, points_played(duel.host) == 3);
    assert_true(request(duel.guest, REQUEST_SIT_OUT));
    ASSERT_WITHIN(duel.world, 6 * SECOND, duel.host->render->winner == SIDE_LEFT);
    assert_true(duel.host->render->room.forfeited[SIDE_RIGHT]);
    world_run(duel.world, 4500 * MILLISECOND);
    assert_int_equal(duel.host->render->winner, SIDE_LEFT);
    ASSERT_WITHIN(duel.world, SECOND, faces_player(third));
    assert_int_equal(third->render->room.people[0].wins, 1);
    world_destroy(duel.world);
}

TEST(only_the_owner_changes_the_rules_and_only_between_matches) {
    const Duel duel = duel_start(SHORT_MATCH, ACE, LOSER);
    const Request change = {.kind = REQUEST_RULES,
                            .rules = {3, 1, BALL_FAST, {PADDLE_SMALL, PADDLE_LARGE}}};
    assert_false(session_request(duel.guest->session, change));
    assert_true(session_request(duel.host->session, change));
    const RenderState *render = duel.guest->render;
    ASSERT_WITHIN(duel.world, SECOND, rules_equal(render->room.next_rules, change.rules));
    ASSERT_WITHIN(duel.world, 100 * SECOND, render->phase == PHASE_OVER);
    assert_int_equal(render->rules.speed, BALL_NORMAL);
    assert_int_equal(render->score.target, 2);
    ASSERT_WITHIN(duel.world, SECOND, render->phase == PHASE_COUNTDOWN);
    assert_true(rules_equal(render->rules, change.rules));
    assert_int_equal(render->score.target, 3);
    world_destroy(duel.world);
}

static void begin_time_out(Duel duel) {
    ASSERT_WITHIN(duel.world, 10 * SECOND, duel.host->render->phase == PHASE_RALLY);
    const int points = points_played(duel.host);
    assert_true(request(duel.host, REQUEST_TIME_OUT));
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.host->render->prompt == PROMPT_END_TIME_OUT);
    assert_int_equal(points_played(duel.host), points + 1);
}

TEST(a_time_out_waits_for_the_point_lasts_a_minute_and_comes_twice_a_match) {
    const Duel duel = duel_start((LobbyOptions){0}, SHY, SHY);
    const RenderState *render = duel.guest->render;
    begin_time_out(duel);
    world_run(duel.world, 59 * SECOND + 500 * MILLISECOND);
    assert_int_equal(render->phase, PHASE_PAUSED);
    assert_int_equal(render->room.timer_s, 1);
    ASSERT_WITHIN(duel.world, SECOND, render->phase == PHASE_COUNTDOWN);
    assert_int_equal(points_played(duel.guest), 1);
    begin_time_out(duel);
    session_command(duel.host->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(duel.world, SECOND, duel.host->render->phase == PHASE_COUNTDOWN);
    assert_false(request(duel.host, REQUEST_TIME_OUT));
    assert_int_equal(render->room.time_outs_left, 2);
    assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 0);
    world_destroy(duel.world);
}

TEST(a_time_out_runs_on_while_both_agree) {
    const Duel duel = duel_start((LobbyOptions){0}, SHY, SHY);
    begin_time_out(duel);
    world_run(duel.world, SECOND);
    assert_true(request(duel.guest, REQUEST_TIME_OUT));
    world_run(duel.world, 400 * SECOND);
    assert_int_equal(duel.host->render->room.phase, ROOM_TIME_OUT);
    assert_int_equal(duel.host->render->room.timer_s, 0);
    session_command(duel.host->session, COMMAND_ACCEPT);
    world_run(duel.world, SECOND);
    assert_in_range(duel.guest->render->room.timer_s, 14, 15);
    ASSERT_WITHIN(duel.world, 15 * SECOND, duel.host->render->phase == PHASE_COUNTDOWN);
    world_destroy(duel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_opens_on_the_invite_and_its_warm_up_is_unscored),
        cmocka_unit_test(a_series_is_played_out_across_a_dropped_link_before_anyone_gives_way),
        cmocka_unit_test(the_tally_counts_rematches),
        cmocka_unit_test(a_later_arrival_chooses_and_one_who_watches_is_left_alone),
        cmocka_unit_test(someone_who_does_not_answer_their_turn_is_passed_over),
        cmocka_unit_test(a_winner_who_does_not_answer_is_passed_over_too),
        cmocka_unit_test(a_room_may_take_turns_whoever_wins),
        cmocka_unit_test(the_host_sits_out_and_steps_back_in_and_the_room_goes_on),
        cmocka_unit_test(leaving_a_lost_match_does_not_cost_the_opponent_their_win),
        cmocka_unit_test(only_the_owner_changes_the_rules_and_only_between_matches),
        cmocka_unit_test(a_time_out_waits_for_the_point_lasts_a_minute_and_comes_twice_a_match),
        cmocka_unit_test(a_time_out_runs_on_while_both_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
