/* Who gets which seat, and when a match starts, pauses and ends. */
#include "tests/sim/scenes.h"

static const PlayerOptions BOT = {.link = "city"};
static const PlayerOptions IDLE = {.link = "city", .ignores_prompts = true, .steer = steer_still};

static Player *rallying_alone(JoinMode mode, uint64_t seed) {
    World *world = world_create((LobbyOptions){.seed = seed, .level = LEVEL_EXPERT});
    Player *player = world_add(
        world, (PlayerOptions){.join.mode = mode, .skill = BOT_ACE, .ignores_prompts = true});
    if (mode == JOIN_CREATE) {
        ASSERT_WITHIN(world, SECOND, player->render->prompt == PROMPT_WARM_UP);
        session_command(player->session, COMMAND_ACCEPT);
    }
    ASSERT_WITHIN(world, COUNTDOWN_US + 150 * MILLISECOND, player->render->phase == PHASE_RALLY);
    assert_true(faces_computer(player));
    return player;
}

TEST(a_second_player_is_seated_within_5_5_s_and_a_new_match_counts_down) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        Player *first = rallying_alone(JOIN_QUICK, seed);
        World *world = first->world;
        world_run(world, (Micros)seed * 1700 * MILLISECOND);
        const Player *second = world_add(world, BOT);
        ASSERT_WITHIN(world, 5500 * MILLISECOND, faces_player(first) && faces_player(second));
        assert_int_equal(first->render->phase, PHASE_COUNTDOWN);
        assert_int_equal(points_played(first), 0);
        world_destroy(world);
    }
}

TEST(a_newcomer_waits_for_the_point_to_end) {
    Player *first = rallying_alone(JOIN_QUICK, 1);
    const Player *second = world_add(first->world, BOT);
    world_run(first->world, SECOND);
    assert_int_equal(second->render->phase, PHASE_WAITING);
    assert_int_equal(first->render->phase, PHASE_RALLY);
    assert_int_equal(first->render->prompt, PROMPT_OPPONENT_COMING);
    world_destroy(first->world);
}

TEST(a_match_against_the_servers_computer_is_not_disturbed) {
    Player *first = rallying_alone(JOIN_COMPUTER, 1);
    const Player *second = world_add(first->world, BOT);
    world_run(first->world, 10 * SECOND);
    assert_true(faces_computer(first) && faces_computer(second));
    world_destroy(first->world);
}

static void note_cues(Player *player, const RenderState *render) {
    *(unsigned *)player->options.context |= render->cues;
}

TEST(the_countdown_waits_for_a_player_who_is_paused_or_away) {
    for (int away = 0; away < 2; away++) {
        Player *host = rallying_alone(JOIN_CREATE, 1);
        unsigned cues = 0;
        host->options.context = &cues;
        host->options.on_frame = note_cues;
        session_command(host->session, away ? COMMAND_FOCUS_LOST : COMMAND_PAUSE);
        const Player *guest = invite_guest(host, BOT);
        world_run(host->world, 40 * SECOND);
        assert_true(cues & CUE_ARRIVAL);
        assert_int_equal(host->render->prompt, PROMPT_READY);
        assert_int_equal(guest->render->prompt, PROMPT_OPPONENT_AWAY);
        session_command(host->session, COMMAND_ACCEPT);
        ASSERT_WITHIN(host->world, 4 * SECOND,
                      host->render->phase == PHASE_RALLY && guest->render->phase == PHASE_RALLY);
        world_destroy(host->world);
    }
}

TEST(when_a_player_leaves_the_computer_takes_over_and_the_match_goes_on) {
    const Duel duel = duel_start((LobbyOptions){0}, BOT, BOT);
    ASSERT_WITHIN(duel.world, 200 * SECOND, points_played(duel.host) == 3);
    world_remove(duel.guest, true);
    ASSERT_WITHIN(duel.world, 200 * MILLISECOND, faces_computer(duel.host));
    assert_int_equal(points_played(duel.host), 3);
    ASSERT_WITHIN(duel.world, 100 * SECOND, points_played(duel.host) == 4);
    world_destroy(duel.world);
}

TEST(a_rematch_starts_when_both_ask) {
    const Duel duel = duel_start((LobbyOptions){.points = 2}, BOT, IDLE);
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.guest->render->phase == PHASE_OVER);
    world_run(duel.world, 100 * SECOND);
    assert_int_equal(duel.host->render->phase, PHASE_OVER);
    assert_true(same_score(duel.host, duel.guest));
    assert_int_equal(duel.host->render->winner, score_winner(duel.host->render->score));
    assert_true(duel.guest->render->seats[SIDE_LEFT].wants_rematch);
    session_command(duel.guest->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(duel.world, SECOND / 2, duel.host->render->phase == PHASE_COUNTDOWN);
    world_destroy(duel.world);
}

TEST(a_pause_freezes_the_ball_where_it_is_and_play_goes_on_from_there) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        Player *player = rallying_alone(JOIN_COMPUTER, seed);
        World *world = player->world;
        world_run(world, (Micros)seed * 130 * MILLISECOND);
        session_command(player->session, COMMAND_PAUSE);
        const RenderState before = *player->render;
        world_run(world, seed == 0 ? 600 * SECOND : 5 * SECOND);
        assert_int_equal(player->render->phase, PHASE_PAUSED);
        assert_int_equal(lobby_count(world->lobby).matches, 0);
        session_command(player->session, COMMAND_ACCEPT);
        world_run(world, SECOND);
        assert_int_equal(player->render->phase, PHASE_COUNTDOWN);
        assert_true(player->render->ball_x == before.ball_x);
        ASSERT_WITHIN(world, 5 * SECOND,
                      player->render->rally != before.rally ||
                          player->render->phase == PHASE_POINT);
        assert_int_equal(world->events[LOBBY_STOOD_IN], 0);
        world_destroy(world);
    }
}

TEST(a_stall_pauses_a_match_against_the_computer) {
    Player *player = rallying_alone(JOIN_COMPUTER, 1);
    const float ball_x = player->render->ball_x;
    player->stalled_until = player->world->now + 4 * SECOND;
    world_run(player->world, 5 * SECOND);
    assert_int_equal(player->render->phase, PHASE_COUNTDOWN);
    assert_true(player->render->ball_x == ball_x);
    ASSERT_WITHIN(player->world, 10 * SECOND, player->render->rally == 3);
    world_destroy(player->world);
}

TEST(a_match_between_two_players_cannot_be_paused) {
    const Duel duel = duel_start((LobbyOptions){0}, BOT, IDLE);
    session_command(duel.guest->session, COMMAND_PAUSE);
    ASSERT_WITHIN(duel.world, 30 * SECOND, points_played(duel.guest) == 1);
    world_destroy(duel.world);
}

TEST(two_quick_match_players_who_are_left_alone_are_paired) {
    World *world = world_create((LobbyOptions){0});
    Player *players[4];
    for (int i = 0; i < 4; i++) {
        players[i] = world_add(world, BOT);
        world_run(world, SECOND);
    }
    world_run(world, 10 * SECOND);
    assert_int_equal(lobby_rooms(world->lobby), 2);
    world_remove(players[0], true);
    world_remove(players[3], true);
    ASSERT_WITHIN(world, SECOND, lobby_rooms(world->lobby) == 1);
    world_run(world, SECOND / 2);
    /* Whoever stayed wins the match that was left, and has time to read that. */
    ASSERT_WITHIN(world, 10 * SECOND, faces_player(players[1]) && faces_player(players[2]));
    ASSERT_WITHIN(world, 100 * SECOND,
                  points_played(players[1]) == 2 && same_score(players[1], players[2]));
    assert_int_equal(world->events[LOBBY_STOOD_IN], 0);
    world_destroy(world);
}

static void assert_unpaired_until_a_key(Player *idle, const Player *keen, Micros within_us) {
    World *world = idle->world;
    ASSERT_WITHIN(world, within_us, idle->render->prompt == PROMPT_UNPAIRED);
    ASSERT_WITHIN(world, 4 * SECOND, faces_computer(keen) && keen->render->phase == PHASE_RALLY);
    world_run(world, 20 * SECOND);
    assert_true(faces_computer(keen) && keen->render->seeking);
    session_command(idle->session, COMMAND_FOCUS_GAINED);
    session_command(idle->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(world, 6 * SECOND, faces_player(keen) && faces_player(idle));
    world_destroy(world);
}

TEST(one_who_ignores_a_pairing_for_15_s_is_unpaired) {
    Player *idle = rallying_alone(JOIN_QUICK, 1);
    session_command(idle->session, COMMAND_PAUSE);
    const Player *keen = world_add(idle->world, BOT);
    world_run(idle->world, 14 * SECOND);
    assert_int_equal(idle->render->prompt, PROMPT_READY);
    assert_unpaired_until_a_key(idle, keen, 2 * SECOND);
}

TEST(one_who_does_not_move_for_three_points_is_unpaired) {
    World *world = world_create((LobbyOptions){0});
    const Player *keen = world_add(world, BOT);
    Player *idle = world_add(world, IDLE);
    ASSERT_WITHIN(world, 60 * SECOND, points_played(keen) == 2);
    assert_true(faces_player(keen));
    assert_unpaired_until_a_key(idle, keen, 30 * SECOND);
}

TEST(one_who_ignores_a_quick_rematch_for_30_s_is_unpaired) {
    World *world = world_create((LobbyOptions){.points = 1});
    const Player *keen = world_add(world, BOT);
    Player *idle = world_add(world, IDLE);
    ASSERT_WITHIN(world, 60 * SECOND, idle->render->phase == PHASE_OVER);
    assert_unpaired_until_a_key(idle, keen, 31 * SECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_player_is_seated_within_5_5_s_and_a_new_match_counts_down),
        cmocka_unit_test(a_newcomer_waits_for_the_point_to_end),
        cmocka_unit_test(a_match_against_the_servers_computer_is_not_disturbed),
        cmocka_unit_test(the_countdown_waits_for_a_player_who_is_paused_or_away),
        cmocka_unit_test(when_a_player_leaves_the_computer_takes_over_and_the_match_goes_on),
        cmocka_unit_test(a_rematch_starts_when_both_ask),
        cmocka_unit_test(a_pause_freezes_the_ball_where_it_is_and_play_goes_on_from_there),
        cmocka_unit_test(a_stall_pauses_a_match_against_the_computer),
        cmocka_unit_test(a_match_between_two_players_cannot_be_paused),
        cmocka_unit_test(two_quick_match_players_who_are_left_alone_are_paired),
        cmocka_unit_test(one_who_ignores_a_pairing_for_15_s_is_unpaired),
        cmocka_unit_test(one_who_does_not_move_for_three_points_is_unpaired),
        cmocka_unit_test(one_who_ignores_a_quick_rematch_for_30_s_is_unpaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
