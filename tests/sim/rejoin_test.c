/* Dropped links, stand-ins, and getting a seat back. */
#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"

static const LobbyOptions LONG_MATCH = {.points = POINTS_LIMIT};
static const PlayerOptions CITY = {.link = "city"};

static void assert_both_play_on(Duel duel, int points_before) {
    const int64_t stand_ins = duel.world->events[LOBBY_STOOD_IN];
    assert_true(points_played(duel.guest) >= points_before);
    const int points = points_played(duel.host) + 2;
    ASSERT_WITHIN(duel.world, 300 * SECOND,
                  points_played(duel.host) >= points && same_score(duel.host, duel.guest));
    assert_int_equal(duel.world->events[LOBBY_STOOD_IN], stand_ins);
    assert_int_equal(duel.world->events[LOBBY_MATCH_ENDED], 0);
    world_destroy(duel.world);
}

static Duel under_way(const char *link, uint64_t seed) {
    const PlayerOptions options = {.link = link};
    const Duel duel =
        duel_start((LobbyOptions){.points = POINTS_LIMIT, .seed = seed}, options, options);
    ASSERT_WITHIN(duel.world, 100 * SECOND, points_played(duel.guest) == 1);
    world_run(duel.world, (Micros)seed * 370 * MILLISECOND);
    return duel;
}

TEST(after_an_outage_the_player_is_back_in_time_with_the_score) {
    static const Micros OUTAGES_US[] = {2 * SECOND, 7 * SECOND, 60 * SECOND};
    for (uint64_t seed = 0; seed < 3 * LINK_MODEL_COUNT; seed++) {
        const LinkModel *link = &LINK_MODELS[seed / 3];
        const Duel duel = under_way(link->name, seed);
        const int points = points_played(duel.guest);
        world_cut(duel.guest, OUTAGES_US[seed % 3]);
        world_run(duel.world, OUTAGES_US[seed % 3]);
        assert_true(duel.guest->render->link_lost);
        const Micros limit_us = (link == link_model_named("city") ? 3 : 6) * SECOND;
        ASSERT_WITHIN(duel.world, limit_us,
                      duel.world->events[LOBBY_STOOD_IN] > 0 && !duel.guest->render->link_lost &&
                          faces_player(duel.guest) && faces_player(duel.host));
        assert_both_play_on(duel, points);
    }
}

/* Until the last frame in which either screen lacks a player. */
static Micros time_to_settle(Duel duel) {
    const Micros began_us = duel.world->now;
    Micros settled_us = 0;
    while (duel.world->now - began_us < 8 * SECOND) {
        world_run(duel.world, 10 * MILLISECOND);
        if (duel.guest->render->link_lost || !faces_player(duel.guest) ||
            !faces_player(duel.host)) {
            settled_us = duel.world->now - began_us;
        }
    }
    return settled_us;
}

TEST(after_a_changed_port_the_player_is_back_within_3_s) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        const Duel duel = under_way("city", seed);
        const int points = points_played(duel.guest);
        world_change_port(duel.guest);
        assert_in_range(time_to_settle(duel), 0, 3 * SECOND);
        assert_int_equal(duel.world->events[LOBBY_REJOINED], 1);
        assert_false(duel.guest->render->link_lost);
        assert_both_play_on(duel, points);
    }
}

TEST(a_changed_port_whose_old_one_still_receives_costs_under_3_s_at_any_moment) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        const Duel duel = duel_start((LobbyOptions){.seed = seed}, CITY, CITY);
        world_run(duel.world, (Micros)seed * 31 * MILLISECOND);
        sim_network_cut(duel.world->network, duel.guest, true);
        if (time_to_settle(duel) > 3 * SECOND || duel.world->events[LOBBY_REJOINED] != 1) {
            fail_msg("seed %d", (int)seed);
        }
        world_destroy(duel.world);
    }
}

/* Only a contact that misses its deadline by a hair cannot be foreseen. */
TEST(an_outage_seldom_brings_a_stand_in_long_after_it_has_ended) {
    int64_t belated = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        const PlayerOptions novice = {.frames_per_s = 30};
        const Duel duel = duel_start((LobbyOptions){.seed = seed}, novice, novice);
        world_run(duel.world, (Micros)seed * 31 * MILLISECOND);
        world_cut(duel.guest, 1400 * MILLISECOND);
        world_run(duel.world, 2 * SECOND);
        const int64_t stand_ins = duel.world->events[LOBBY_STOOD_IN];
        world_run(duel.world, 4 * SECOND);
        assert_in_range(duel.world->events[LOBBY_REJOINED], 0, 1);
        belated += duel.world->events[LOBBY_STOOD_IN] - stand_ins;
        world_destroy(duel.world);
    }
    assert_in_range(belated, 0, 400 * 3 / 100);
}

/* The point's last tick is the last that the server hears before the gap. */
static Duel cut_after_a_point(uint64_t seed, Micros for_us) {
    const Duel duel = duel_start((LobbyOptions){.seed = seed}, (PlayerOptions){.skill = BOT_ACE},
                                 (PlayerOptions){.steer = steer_still});
    ASSERT_WITHIN(duel.world, 100 * SECOND, points_played(duel.guest) == 1);
    world_run(duel.world, 20 * MILLISECOND);
    world_cut(duel.guest, for_us);
    return duel;
}

TEST(a_gap_before_a_serve_brings_a_countdown_and_only_a_longer_one_a_stand_in) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        Duel duel = cut_after_a_point(seed, 1250 * MILLISECOND);
        ASSERT_WITHIN(duel.world, 2 * SECOND, duel.guest->render->phase == PHASE_COUNTDOWN);
        ASSERT_WITHIN(duel.world, 5 * SECOND, duel.guest->render->phase == PHASE_RALLY);
        assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 0);
        assert_false(duel.guest->render->score.unscored);
        assert_int_equal(points_played(duel.host), 1);
        world_destroy(duel.world);

        duel = cut_after_a_point(seed, 30 * SECOND);
        world_run(duel.world, 29 * SECOND);
        assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 1);
        assert_true(duel.host->render->score.unscored);
        assert_int_equal(points_played(duel.host), 1);
        world_destroy(duel.world);
    }
}

TEST(a_link_that_fails_one_way_only_is_survived) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const Duel duel = under_way("city", seed);
        const int points = points_played(duel.guest);
        *(seed % 2 ? &duel.guest->up_cut_until : &duel.guest->down_cut_until) =
            duel.world->now + 20 * SECOND;
        world_run(duel.world, 20 * SECOND);
        assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 1);
        ASSERT_WITHIN(duel.world, 3 * SECOND, faces_player(duel.guest) && faces_player(duel.host));
        assert_both_play_on(duel, points);
    }
}

TEST(the_computer_has_a_killed_players_paddle_within_2_s) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        const Duel duel = under_way("city", seed);
        const int points = points_played(duel.host);
        world_remove(duel.guest, false);
        ASSERT_WITHIN(duel.world, 2 * SECOND, duel.host->render->seats[SIDE_RIGHT].stand_in);
        assert_in_range(points_played(duel.host), points, points + 1);
        world_destroy(duel.world);
    }
}

TEST(a_quick_match_holds_a_seat_for_a_minute_and_counts_it_down) {
    const Duel duel = quick_duel_start(LONG_MATCH, CITY, CITY);
    world_cut(duel.guest, 100 * SECOND);
    world_run(duel.world, 60 * SECOND);
    assert_in_range(duel.guest->render->room.place_held_s, 8, 9);
    const RenderState *render = duel.host->render;
    assert_true(render->seats[SIDE_RIGHT].stand_in);
    assert_int_equal(render->room.countdowns[SIDE_RIGHT].kind, COUNTDOWN_RETURN);
    assert_in_range(render->room.countdowns[SIDE_RIGHT].seconds, 8, 9);
    ASSERT_WITHIN(duel.world, 9 * SECOND, faces_computer(duel.host));
    assert_int_equal(duel.world->events[LOBBY_EXPIRED], 1);
    world_destroy(duel.world);
}

static Player *come_back(World *world, Token token) {
    return world_add(
        world,
        (PlayerOptions){.join = {.mode = JOIN_REJOIN, .token = token, .only_if_vacant = true}});
}

static void assert_refused(Player *player, Refusal refusal) {
    ASSERT_WITHIN(player->world, SECOND, session_refusal(player->session) == refusal);
}

TEST(only_the_token_takes_a_held_seat_and_never_a_live_one) {
    Duel duel = under_way("city", 1);
    const Token token = session_admission(duel.guest->session)->token;
    assert_refused(come_back(duel.world, token), REFUSAL_SEAT_IN_USE);
    const int points = points_played(duel.guest);
    world_remove(duel.guest, false);
    world_run(duel.world, 3 * SECOND);
    for (size_t i = 0; i < sizeof token.bytes; i++) {
        Token wrong = token;
        wrong.bytes[i] ^= 1;
        assert_refused(come_back(duel.world, wrong), REFUSAL_SEAT_GONE);
    }
    const Player *stranger = invite_guest(duel.host, CITY);
    world_run(duel.world, 20 * SECOND);
    assert_int_equal(stranger->render->own, SIDE_NONE);
    duel.guest = come_back(duel.world, token);
    ASSERT_WITHIN(duel.world, 3 * SECOND, faces_player(duel.guest));
    assert_both_play_on(duel, points);
}

TEST(the_opponent_may_end_the_match_and_the_absent_player_forfeits) {
    const Duel duel = duel_start(LONG_MATCH, (PlayerOptions){.ignores_prompts = true}, CITY);
    request(duel.host, REQUEST_END_MATCH);
    world_cut(duel.guest, 5 * SECOND);
    ASSERT_WITHIN(duel.world, 2 * SECOND, duel.host->render->room.may[MAY_END_MATCH]);
    assert_int_not_equal(duel.host->render->phase, PHASE_OVER);
    request(duel.host, REQUEST_END_MATCH);
    ASSERT_WITHIN(duel.world, SECOND,
                  duel.host->render->phase == PHASE_OVER && faces_computer(duel.host));
    assert_int_equal(duel.host->render->winner, SIDE_LEFT);
    assert_true(duel.host->render->room.forfeited[SIDE_RIGHT]);
    const RoomView *told = &duel.guest->render->room;
    ASSERT_WITHIN(duel.world, 5 * SECOND,
                  told->missed == MISSED_WAIT_ENDED && told->result.forfeit);
    assert_int_equal(told->result.winner, SIDE_LEFT);
    world_destroy(duel.world);
}

TEST(with_no_player_connected_the_match_pauses) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        World *world = world_create((LobbyOptions){.seed = seed});
        Judge judge = {0};
        Player *player = world_add(world, judged(CITY, &judge));
        world_run(world, 20 * SECOND + (Micros)seed * 230 * MILLISECOND);
        const int points = points_played(player);
        world_cut(player, 50 * SECOND);
        world_run(world, 3 * SECOND);
        assert_int_equal(WORLD_RUN_UNTIL(world, 46 * SECOND, player->render->phase != PHASE_PAUSED),
                         NEVER);
        world_run(world, player->up_cut_until - world->now);
        assert_in_range(points_played(player), points, points + 1);
        ASSERT_WITHIN(world, 3 * SECOND,
                      player->render->phase == PHASE_RALLY || player->render->phase == PHASE_POINT);
        ASSERT_WITHIN(world, 100 * SECOND, points_played(player) == points + 2);
        assert_int_equal(world->events[LOBBY_STOOD_IN], 0);
        world_destroy(world);
    }
}

TEST(after_a_crash_a_match_against_the_computer_counts_down_from_its_score) {
    World *world = world_create(LONG_MATCH);
    Player *player = world_add(world, CITY);
    ASSERT_WITHIN(world, 200 * SECOND, points_played(player) == 2);
    const Token token = session_admission(player->session)->token;
    world_run(world, 100 * MILLISECOND);
    world_remove(player, false);
    world_run(world, 30 * SECOND);
    player = come_back(world, token);
    ASSERT_WITHIN(world, SECOND,
                  faces_computer(player) && player->render->phase == PHASE_COUNTDOWN);
    assert_int_equal(points_played(player), 2);
    ASSERT_WITHIN(world, 100 * SECOND, points_played(player) == 3);
    world_destroy(world);
}

TEST(a_server_that_is_stopped_for_a_while_blames_nobody) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        const Duel duel = under_way("city", seed);
        const int points = points_played(duel.guest);
        const Micros stop_us =
            seed % 2 ? 5 * SECOND : 500 * MILLISECOND + (Micros)seed * 50 * MILLISECOND;
        duel.world->server_stopped_until = duel.world->now + stop_us;
        world_run(duel.world, 12 * SECOND);
        if (duel.world->events[LOBBY_STOOD_IN] > 0) {
            fail_msg("seed %d", (int)seed);
        }
        assert_both_play_on(duel, points);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_an_outage_the_player_is_back_in_time_with_the_score),
        cmocka_unit_test(after_a_changed_port_the_player_is_back_within_3_s),
        cmocka_unit_test(a_changed_port_whose_old_one_still_receives_costs_under_3_s_at_any_moment),
        cmocka_unit_test(an_outage_seldom_brings_a_stand_in_long_after_it_has_ended),
        cmocka_unit_test(a_gap_before_a_serve_brings_a_countdown_and_only_a_longer_one_a_stand_in),
        cmocka_unit_test(a_link_that_fails_one_way_only_is_survived),
        cmocka_unit_test(the_computer_has_a_killed_players_paddle_within_2_s),
        cmocka_unit_test(a_quick_match_holds_a_seat_for_a_minute_and_counts_it_down),
        cmocka_unit_test(only_the_token_takes_a_held_seat_and_never_a_live_one),
        cmocka_unit_test(the_opponent_may_end_the_match_and_the_absent_player_forfeits),
        cmocka_unit_test(with_no_player_connected_the_match_pauses),
        cmocka_unit_test(after_a_crash_a_match_against_the_computer_counts_down_from_its_score),
        cmocka_unit_test(a_server_that_is_stopped_for_a_while_blames_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
