/* No point, seat or room is lost by accident: nothing is decided while nobody could play, a token
 * lasts as long as its seat, and every state has a way out. */
#include "client/bot/totals.h"
#include "tests/sim/scenes.h"

#include <math.h>

static const LobbyOptions LONG_MATCH = {.points = POINTS_LIMIT};
static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};

static bool ball_nears(const Player *player) {
    const RenderState *render = player->render;
    const float distance = fabsf(render->ball_x - (float)court_contact_x(render->own) / UNIT);
    return render->phase == PHASE_RALLY && render->rally > 0 &&
           render->contact_side != render->own && distance < 250;
}

static void assert_stands_still_through_a_stop(uint64_t seed, bool host_has_the_server) {
    const Duel duel = duel_start((LobbyOptions){.points = POINTS_LIMIT, .seed = seed}, CITY, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, ball_nears(duel.host));
    const RenderState before = *duel.host->render;
    const Micros until = duel.world->now + 3 * SECOND;
    duel.host->stalled_until = until;
    *(host_has_the_server ? &duel.world->server_stopped_until : &duel.guest->stalled_until) = until;
    ASSERT_WITHIN(duel.world, 4 * SECOND, duel.host->render->time_us != before.time_us);
    assert_true(duel.host->render->ball_x == before.ball_x);
    assert_true(score_equal(duel.host->render->score, before.score));
    world_run(duel.world, 10 * SECOND);
    assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 0);
    world_destroy(duel.world);
}

TEST(the_match_stands_still_while_the_host_or_both_players_are_stopped) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        assert_stands_still_through_a_stop(seed, seed % 2 == 0);
    }
}

typedef struct Screen {
    Onlooker seen;
    Totals totals;
} Screen;

static void add_frame(Player *player, const RenderState *render) {
    Screen *screen = player->options.context;
    totals_add_frame(&screen->seen, render, &screen->totals);
}

TEST(after_the_server_stalls_the_opponents_paddle_is_drawn_where_it_met_the_ball) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        Screen screen = {0};
        const Duel duel = duel_start(
            (LobbyOptions){.points = POINTS_LIMIT, .seed = seed},
            (PlayerOptions){.link = "city", .context = &screen, .on_frame = add_frame}, CITY);
        ASSERT_WITHIN(duel.world, 100 * SECOND, ball_nears(duel.guest));
        duel.world->server_stopped_until =
            duel.world->now + SECOND + (Micros)seed * 30 * MILLISECOND;
        world_run(duel.world, 8 * SECOND);
        if (screen.totals.overruled > 0) {
            fail_msg("seed %d", (int)seed);
        }
        world_destroy(duel.world);
    }
}

TEST(a_paused_match_outlasts_a_machine_that_sleeps) {
    World *world = world_create(LONG_MATCH);
    Player *player = world_add(world, (PlayerOptions){.ignores_prompts = true});
    ASSERT_WITHIN(world, 200 * SECOND, points_played(player) == 1);
    session_command(player->session, COMMAND_PAUSE);
    world_run(world, SECOND);
    player->stalled_until = world->server_stopped_until = world->now + 3600 * SECOND;
    world_run(world, 3605 * SECOND);
    assert_int_equal(session_refusal(player->session), REFUSAL_NONE);
    assert_int_equal(player->render->prompt, PROMPT_RESUME);
    session_command(player->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(world, 100 * SECOND, points_played(player) == 2);
    world_destroy(world);
}

/* Returns the points that had been played when the wait began. */
static int cut_until_unscored(Duel duel, Micros for_us) {
    const int before = points_played(duel.host);
    world_cut(duel.guest, for_us);
    ASSERT_WITHIN(duel.world, for_us, duel.host->render->score.unscored);
    assert_in_range(points_played(duel.host), before, before + 1);
    return points_played(duel.host);
}

TEST(an_absent_player_comes_back_to_their_match) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const Duel duel = duel_start((LobbyOptions){.points = 5, .seed = seed}, SHY, SHY);
        ASSERT_WITHIN(duel.world, 200 * SECOND, points_played(duel.host) == 2);
        world_run(duel.world, (Micros)seed * 270 * MILLISECOND);
        duel.host->options.steer = steer_still;
        const int points = cut_until_unscored(duel, 50 * SECOND);
        world_run(duel.world, duel.guest->up_cut_until - duel.world->now);
        assert_int_equal(duel.host->render->room.timer_s, 0);
        ASSERT_WITHIN(duel.world, 4 * SECOND,
                      faces_player(duel.guest) && !duel.guest->render->link_lost &&
                          !duel.guest->render->score.unscored &&
                          duel.guest->render->phase == PHASE_COUNTDOWN);
        assert_int_equal(points_played(duel.guest), points);
        ASSERT_WITHIN(duel.world, 30 * SECOND, points_played(duel.guest) == points + 1);
        world_destroy(duel.world);
    }
}

TEST(the_opponent_may_go_on_for_points_and_the_result_says_so) {
    const Duel duel = duel_start((LobbyOptions){.points = 3}, SHY, SHY);
    duel.host->options.steer = steer_still;
    assert_false(request(duel.host, REQUEST_PLAY_ON));
    cut_until_unscored(duel, 60 * SECOND);
    assert_true(request(duel.host, REQUEST_PLAY_ON));
    ASSERT_WITHIN(duel.world, 50 * SECOND, duel.host->render->phase == PHASE_OVER);
    assert_true(duel.host->render->room.computer_played[SIDE_RIGHT]);
    assert_false(duel.host->render->room.computer_played[SIDE_LEFT]);
    world_destroy(duel.world);
}

TEST(a_player_gets_90_s_of_absence_in_a_quick_match_and_downtime_uses_none) {
    const Duel duel = quick_duel_start(LONG_MATCH, CITY, CITY);
    Micros unscored_us = 0;
    for (int cut = 0; cut < 3; cut++) {
        world_cut(duel.guest, 50 * SECOND);
        for (int step = 0; step < 600; step++) {
            world_run(duel.world, 100 * MILLISECOND);
            unscored_us += duel.host->render->score.unscored ? 100 * MILLISECOND : 0;
            if (cut == 0 && step == 200) {
                duel.world->server_stopped_until = duel.world->now + 20 * SECOND;
                duel.guest->up_cut_until = duel.guest->down_cut_until += 10 * SECOND;
                world_run(duel.world, 20 * SECOND);
            }
        }
        assert_true(faces_player(duel.guest));
    }
    assert_in_range(unscored_us, 88 * SECOND, 92 * SECOND);
    world_destroy(duel.world);
}

TEST(a_held_seat_that_is_given_up_is_free_at_once) {
    World *world = world_create((LobbyOptions){.max_per_address = 2});
    PlayerOptions home = {.address = ip_v4(10, 9, 9, 9)};
    world_add(world, home);
    Player *crashed = world_add(world, home);
    world_run(world, SECOND);
    PlayerOptions release = home;
    release.join =
        (Join){.mode = JOIN_RELEASE, .token = session_admission(crashed->session)->token};
    const Player *early = world_add(world, release);
    ASSERT_WITHIN(world, SECOND, session_refusal(early->session) == REFUSAL_SEAT_IN_USE);
    world_remove(crashed, false);
    world_run(world, CRASH_RETRY_US);
    const Player *giving_up = world_add(world, release);
    ASSERT_WITHIN(world, SECOND, session_refusal(giving_up->session) == REFUSAL_SEAT_GONE);
    const Player *again = world_add(world, home);
    ASSERT_WITHIN(world, 7 * SECOND, faces_player(again));
    world_destroy(world);
}

TEST(a_join_whose_answer_is_lost_adds_one_member) {
    for (Micros outage_us = SECOND; outage_us < 4 * SECOND; outage_us += 350 * MILLISECOND) {
        World *world = world_create((LobbyOptions){0});
        const Player *host = open_room(world, (Rules){0}, SHY);
        Player *guest = invite_guest(host, SHY);
        ASSERT_WITHIN(world, SECOND, guest->sent.messages > 0);
        guest->down_cut_until = world->now + outage_us;
        ASSERT_WITHIN(world, outage_us + 5 * SECOND, faces_player(guest));
        assert_int_equal(lobby_players(world->lobby), 2);
        world_destroy(world);
    }
}

TEST(a_round_trip_that_steps_to_1300_ms_gives_a_slow_game_and_a_true_ping) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        World *world = world_create((LobbyOptions){.points = POINTS_LIMIT, .seed = seed});
        Player *player = world_add(world, CITY);
        world_run(world, 5 * SECOND + (Micros)seed * 310 * MILLISECOND);
        player->up.round_trip_ms = player->down.round_trip_ms = 1300;
        world_run(world, 300 * SECOND);
        assert_in_range(world->events[LOBBY_REJOINED], 0, 1);
        assert_in_range(player->render->ping_ms, 1250, 1400);
        assert_true(points_played(player) >= 3);
        world_destroy(world);
    }
}

TEST(a_drain_lets_the_match_go_on_although_a_newcomer_is_waiting) {
    World *world = world_create((LobbyOptions){.points = 3});
    const Player *first = world_add(world, CITY);
    ASSERT_WITHIN(world, 5 * SECOND, first->render->phase == PHASE_RALLY);
    const Player *second = world_add(world, CITY);
    ASSERT_WITHIN(world, SECOND, second->render->phase == PHASE_WAITING);
    lobby_drain(world->lobby, world->now + 600 * SECOND, world->now);
    ASSERT_WITHIN(world, 500 * SECOND, first->render->winner != SIDE_NONE);
    assert_int_equal(first->render->prompt, PROMPT_NONE);
    ASSERT_WITHIN(world, 3 * SECOND, session_refusal(first->session) == REFUSAL_SHUT_DOWN);
    world_destroy(world);
}

TEST(a_drain_waits_for_no_pause_and_no_warm_up) {
    World *world = world_create((LobbyOptions){0});
    const Player *paused = world_add(world, SHY);
    const Player *host = open_room(world, (Rules){0}, CITY);
    ASSERT_WITHIN(world, 5 * SECOND, host->render->phase == PHASE_RALLY);
    lobby_drain(world->lobby, world->now + 40 * SECOND, world->now);
    assert_false(lobby_drained(world->lobby));
    session_command(paused->session, COMMAND_PAUSE);
    ASSERT_WITHIN(world, SECOND, session_refusal(paused->session) == REFUSAL_SHUT_DOWN);
    world_destroy(world);
}

static Player *paused_and_then_paired(void) {
    World *world = world_create((LobbyOptions){0});
    Player *idle = world_add(world, (PlayerOptions){.ignores_prompts = true, .steer = steer_still});
    ASSERT_WITHIN(world, 200 * SECOND, points_played(idle) == 4);
    session_command(idle->session, COMMAND_PAUSE);
    world_add(world, CITY);
    ASSERT_WITHIN(world, SECOND, idle->render->prompt == PROMPT_READY);
    return idle;
}

TEST(idle_points_before_a_pairing_do_not_shorten_the_time_to_answer) {
    const Player *idle = paused_and_then_paired();
    world_run(idle->world, 14 * SECOND);
    assert_int_equal(idle->render->prompt, PROMPT_READY);
    world_destroy(idle->world);
}

TEST(when_an_arriving_opponent_leaves_the_player_is_paused_again) {
    const Player *idle = paused_and_then_paired();
    World *world = idle->world;
    world_remove(world->players, true);
    ASSERT_WITHIN(world, SECOND, idle->render->prompt == PROMPT_RESUME);
    world_run(world, 60 * SECOND);
    assert_int_equal(idle->render->phase, PHASE_PAUSED);
    session_command(idle->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(world, 4 * SECOND, idle->render->phase == PHASE_RALLY);
    world_destroy(world);
}

TEST(only_a_full_server_displaces_whoever_has_been_idle_longest_past_5_minutes) {
    World *world = world_create((LobbyOptions){.max_players = 4});
    const PlayerOptions solo = {.join.mode = JOIN_COMPUTER, .frames_per_s = 30};
    Player *players[3];
    for (int i = 0; i < 3; i++) {
        players[i] = world_add(world, solo);
        players[i]->options.ignores_prompts = i > 0;
        world_run(world, 5 * SECOND);
        session_command(players[i]->session, COMMAND_PAUSE);
    }
    world_run(world, 280 * SECOND);
    world_add(world, solo);
    world_run(world, SECOND);
    const Player *too_soon = world_add(world, solo);
    ASSERT_WITHIN(world, SECOND, session_refusal(too_soon->session) == REFUSAL_FULL);
    world_run(world, 60 * SECOND);
    for (int i = 1; i < 3; i++) {
        assert_int_equal(session_refusal(players[i]->session), REFUSAL_NONE);
        const Player *newcomer = world_add(world, solo);
        ASSERT_WITHIN(world, SECOND,
                      faces_computer(newcomer) &&
                          session_refusal(players[i]->session) == REFUSAL_IDLE);
    }
    const Player *too_many = world_add(world, solo);
    ASSERT_WITHIN(world, SECOND, session_refusal(too_many->session) == REFUSAL_FULL);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_stands_still_while_the_host_or_both_players_are_stopped),
        cmocka_unit_test(
            after_the_server_stalls_the_opponents_paddle_is_drawn_where_it_met_the_ball),
        cmocka_unit_test(a_paused_match_outlasts_a_machine_that_sleeps),
        cmocka_unit_test(an_absent_player_comes_back_to_their_match),
        cmocka_unit_test(the_opponent_may_go_on_for_points_and_the_result_says_so),
        cmocka_unit_test(a_player_gets_90_s_of_absence_in_a_quick_match_and_downtime_uses_none),
        cmocka_unit_test(a_held_seat_that_is_given_up_is_free_at_once),
        cmocka_unit_test(a_join_whose_answer_is_lost_adds_one_member),
        cmocka_unit_test(a_round_trip_that_steps_to_1300_ms_gives_a_slow_game_and_a_true_ping),
        cmocka_unit_test(a_drain_lets_the_match_go_on_although_a_newcomer_is_waiting),
        cmocka_unit_test(a_drain_waits_for_no_pause_and_no_warm_up),
        cmocka_unit_test(idle_points_before_a_pairing_do_not_shorten_the_time_to_answer),
        cmocka_unit_test(when_an_arriving_opponent_leaves_the_player_is_paused_again),
        cmocka_unit_test(only_a_full_server_displaces_whoever_has_been_idle_longest_past_5_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
