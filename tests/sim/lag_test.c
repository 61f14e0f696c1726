/* A short slice of the table that `./run bench lag` prints. */
#include "tests/sim/scenes.h"
#include "tests/sim/trial.h"

static TrialResult assert_faultless(Trial trial) {
    trial.skill = BOT_GOOD;
    const TrialResult result = trial_run(trial);
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (result.faults[fault] > 0) {
            fail_msg("%s, seed %d: %s", trial.link, (int)trial.seed, FAULT_NAMES[fault]);
        }
    }
    assert_true(result.contacts >= trial.contacts);
    return result;
}

/* A slice is short, so its mean is allowed its sampling error. The benchmark allows none. */
static void assert_on_time(Trial trial) {
    const TrialResult result = assert_faultless(trial);
    if (result.lateness_ms > result.allowed_ms + 2 * result.lateness_error_ms) {
        fail_msg("%s, seed %d: %.0f ms late", trial.link, (int)trial.seed, result.lateness_ms);
    }
    assert_true(trial.outage_us == 0 || result.outages > 30);
}

/* Long enough for ticks, sequence numbers and events all to wrap. */
TEST(on_every_link_the_screen_shows_what_counts_and_the_ball_is_not_too_late) {
    for (size_t i = 0; i < 2 * LINK_MODEL_COUNT; i++) {
        const Trial trial = {.link = LINK_MODELS[i / 2].name,
                             .seed = 100 + i,
                             .contacts = 700,
                             .against_computer = i % 2 == 1};
        assert_on_time(trial);
    }
}

TEST(against_classic_too_the_ball_flies_out_at_true_speed) {
    assert_on_time((Trial){.link = "ocean",
                           .seed = 150,
                           .contacts = 300,
                           .against_computer = true,
                           .level = LEVEL_CLASSIC});
}

TEST(a_faster_screen_has_a_quicker_ball) {
    const TrialResult at_60 =
        assert_faultless((Trial){.link = "lan", .seed = 160, .contacts = 200});
    const TrialResult at_144 =
        assert_faultless((Trial){.link = "lan", .seed = 160, .contacts = 200, .frames_per_s = 144});
    assert_true(at_144.lateness_ms < at_60.lateness_ms);
}

TEST(it_holds_under_every_combination_of_rules) {
    for (int i = 0; i < TRIAL_RULES_COUNT; i++) {
        assert_faultless((Trial){.link = LINK_MODELS[(size_t)i % LINK_MODEL_COUNT].name,
                                 .seed = 500 + (uint64_t)i,
                                 .contacts = 30,
                                 .against_computer = i % 2 == 1,
                                 .rules = trial_rules(i)});
    }
    assert_faultless((Trial){.link = "city",
                             .seed = 499,
                             .contacts = 300,
                             .against_computer = true,
                             .rules = rules_endless()});
}

TEST(it_holds_at_any_frame_rate_and_with_drifting_clocks) {
    static const double RATES[] = {30, 144, 240};
    for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
        assert_faultless((Trial){.link = LINK_MODELS[i].name,
                                 .seed = 200 + i,
                                 .contacts = 150,
                                 .frames_per_s = RATES[i % 3],
                                 .drift_ppm = 500});
    }
}

TEST(clocks_may_drift_by_over_a_second_in_one_match) {
    const PlayerOptions fast = {.drift_ppm = 900, .frames_per_s = 30, .skill = BOT_ACE};
    const PlayerOptions slow = {.drift_ppm = -900, .frames_per_s = 30, .skill = BOT_ACE};
    const Duel duel = duel_start((LobbyOptions){.points = POINTS_LIMIT}, fast, slow);
    const Micros began_us = duel.world->now;
    ASSERT_WITHIN(duel.world, 6 * 3600 * SECOND, duel.host->render->phase == PHASE_OVER);
    assert_true((duel.world->now - began_us) * 900 / 1000000 > LATE_CONTACT_US);
    assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 0);
    world_destroy(duel.world);
}

TEST(an_outage_of_700_ms_at_any_moment_costs_nothing) {
    for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
        const Trial trial = {.link = LINK_MODELS[i].name,
                             .seed = 300 + i,
                             .contacts = 400,
                             .outage_us = 700 * MILLISECOND};
        assert_on_time(trial);
    }
}

TEST(a_player_sends_and_gets_under_18_messages_a_second) {
    const TrialResult result =
        assert_faultless((Trial){.link = "city", .seed = 400, .contacts = 300});
    assert_true(result.messages_per_s[0] < 18 && result.messages_per_s[1] < 18);
}

TEST(the_screen_shows_the_ping_and_warns_of_a_poor_link) {
    const Duel duel = duel_start((LobbyOptions){0}, (PlayerOptions){.link = "city"},
                                 (PlayerOptions){.link = "awful"});
    world_run(duel.world, 10 * SECOND);
    assert_in_range(duel.host->render->ping_ms, 32, 48);
    assert_in_range(duel.guest->render->ping_ms, 260, 340);
    assert_false(duel.host->render->poor_link);
    assert_true(duel.guest->render->poor_link);
    world_destroy(duel.world);
}

static bool hide_the_round_trip(Player *player, Message *message) {
    (void)player;
    if (message->kind == MESSAGE_INPUT) {
        message->input.ack_delay_ms += 100;
    }
    return true;
}

TEST(a_ping_of_under_a_millisecond_is_still_shown) {
    World *world = world_create((LobbyOptions){0});
    const Player *player = world_add(world, (PlayerOptions){.tamper = hide_the_round_trip});
    world_run(world, 5 * SECOND);
    assert_int_equal(player->render->ping_ms, 1);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ping_of_under_a_millisecond_is_still_shown),
        cmocka_unit_test(on_every_link_the_screen_shows_what_counts_and_the_ball_is_not_too_late),
        cmocka_unit_test(against_classic_too_the_ball_flies_out_at_true_speed),
        cmocka_unit_test(a_faster_screen_has_a_quicker_ball),
        cmocka_unit_test(it_holds_under_every_combination_of_rules),
        cmocka_unit_test(it_holds_at_any_frame_rate_and_with_drifting_clocks),
        cmocka_unit_test(clocks_may_drift_by_over_a_second_in_one_match),
        cmocka_unit_test(an_outage_of_700_ms_at_any_moment_costs_nothing),
        cmocka_unit_test(a_player_sends_and_gets_under_18_messages_a_second),
        cmocka_unit_test(the_screen_shows_the_ping_and_warns_of_a_poor_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
