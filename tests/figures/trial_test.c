/* A trial's totals must show what the judge finds, under every setting of the lag tables, and its
 * shares of points must move when lag costs a player something. lag_test.c has the sound controls
 * for the faults. */
#include "tests/sim/trial.h"
#include "tests/tools/testing.h"

static const uint64_t SEED = 900;

static bool mark_late(Player *player, Message *message) {
    (void)player;
    if (message->kind == MESSAGE_INPUT) {
        message->input.mark += 40;
    }
    return true;
}

TEST(a_broken_client_has_faults_in_every_column_and_under_other_rules) {
    const Trial trials[] = {
        {0},
        {.against_computer = true},
        {.frames_per_s = 30, .drift_ppm = 500},
        {.frames_per_s = 144, .drift_ppm = 500},
        {.frames_per_s = 240, .drift_ppm = 500},
        {.outage_us = 700 * MILLISECOND},
        {.rules = trial_rules(TRIAL_RULES_COUNT - 1)},
        {.rules = trial_rules(1), .against_computer = true},
    };
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        Trial trial = trials[i];
        trial.link = "city";
        trial.seed = SEED;
        trial.contacts = 100;
        trial.tamper = mark_late;
        const TrialResult result = trial_run(trial);
        if (result.faults[FAULT_OVERRULED] == 0 ||
            result.all_faults < result.faults[FAULT_OVERRULED]) {
            fail_msg("trial %zu, seed %d: not counted", i, (int)SEED);
        }
    }
}

TEST(clocks_that_drift_too_far_bring_in_a_stand_in) {
    const TrialResult result =
        trial_run((Trial){.link = "lan", .seed = SEED, .contacts = 60, .drift_ppm = 50000});
    assert_true(result.faults[FAULT_STAND_IN] > 0);
}

TEST(every_outage_that_is_counted_cuts_a_player_off) {
    const TrialResult result = trial_run((Trial){
        .link = "lan", .seed = SEED, .contacts = 30, .skill = BOT_ACE, .outage_us = 3 * SECOND});
    assert_true(result.outages > 3);
    assert_int_equal(result.faults[FAULT_STAND_IN], result.outages);
}

static bool send_no_moves(Player *player, Message *message) {
    return message->kind != MESSAGE_INPUT || player->render->phase != PHASE_RALLY;
}

TEST(a_match_that_sticks_falls_short_of_its_contacts) {
    const Trial trial = {.link = "lan",
                         .seed = SEED,
                         .contacts = 20,
                         .against_computer = true,
                         .tamper = send_no_moves};
    assert_true(trial_run(trial).contacts < trial.contacts);
}

/* As if the server moved the paddle: no move in the last round trip before a contact counts. */
static Steering steer_through_the_server(Player *player, const RenderState *last) {
    const Steering steering = bot_steer(&player->bot, last);
    const float left = fabsf(last->ball_x - (float)court_contact_x(last->own) / UNIT);
    const bool too_late = left < last->ball_speed * (float)last->ping_ms / 1000;
    return too_late ? (Steering){0} : steering;
}

static double share_won(Trial trial) {
    trial.seed = SEED;
    const TrialResult result = trial_run(trial);
    return 100.0 * (double)result.points[0] / (double)(result.points[0] + result.points[1]);
}

TEST(a_player_whom_lag_hinders_wins_less_on_a_worse_link) {
    Trial trial = {.link = "lan",
                   .contacts = 800,
                   .against_computer = true,
                   .level = LEVEL_HARD,
                   .skill = BOT_GOOD,
                   .steer = steer_through_the_server};
    assert_in_range(share_won(trial), 40, 60);
    trial.link = "awful";
    assert_in_range(share_won(trial), 0, 25);
}

TEST(a_player_whom_lag_hinders_loses_to_an_equal_on_a_better_link) {
    const Trial trial = {
        .link = "uneven", .contacts = 400, .skill = BOT_GOOD, .steer = steer_through_the_server};
    assert_in_range(share_won(trial), 0, 30);
}

TEST(a_handicap_that_goes_to_the_wrong_player_does_not_even_the_match) {
    Trial trial = {.link = "lan",
                   .contacts = 1000,
                   .skill = BOT_NOVICE,
                   .has_other_skill = true,
                   .other_skill = BOT_CASUAL,
                   .rules.paddles = {PADDLE_LARGE, PADDLE_SMALL}};
    assert_in_range(share_won(trial), 40, 60);
    trial.rules = (Rules){.paddles = {PADDLE_SMALL, PADDLE_LARGE}};
    assert_in_range(share_won(trial), 0, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_client_has_faults_in_every_column_and_under_other_rules),
        cmocka_unit_test(clocks_that_drift_too_far_bring_in_a_stand_in),
        cmocka_unit_test(every_outage_that_is_counted_cuts_a_player_off),
        cmocka_unit_test(a_match_that_sticks_falls_short_of_its_contacts),
        cmocka_unit_test(a_player_whom_lag_hinders_wins_less_on_a_worse_link),
        cmocka_unit_test(a_player_whom_lag_hinders_loses_to_an_equal_on_a_better_link),
        cmocka_unit_test(a_handicap_that_goes_to_the_wrong_player_does_not_even_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
