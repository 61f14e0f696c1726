/* Each of the judge's checks must fail, and each of its figures must move, on a client that is
 * broken in that way. */
#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"
#include "tests/sim/trial.h"

#include <math.h>

typedef struct Broken {
    Judge judge; /* first, since the player's context points at both */
    Fault fault;
    bool second_way; /* of breaking it, for the faults that have two */
    RenderState last;
} Broken;

static void draw_the_second_way(Fault fault, RenderState *drawn, Side own) {
    switch (fault) {
    case FAULT_OVERRULED: /* shows the opponent's hit as a miss */
        if ((drawn->cues & CUE_HIT) != 0 && drawn->contact_side != own) {
            drawn->phase = PHASE_POINT;
        }
        break;
    case FAULT_BALL_JUMPED: /* outruns the flight, and reports a speed to match */
        drawn->time_us -= drawn->time_us / 3;
        drawn->ball_speed *= 1.5F;
        break;
    case FAULT_BALL_TURNED: /* bounces short of the paddle */
        drawn->ball_x = 200 + fabsf(drawn->ball_x - 200);
        break;
    default: /* corrects its paddle a little at each return */
        drawn->seats[own].paddle_y += (float)(drawn->rally % 2);
    }
}

static void draw_wrongly(Player *player, const RenderState *right) {
    Broken *broken = player->options.context;
    const RenderState *last = &broken->last;
    const Side own = right->own == SIDE_NONE ? SIDE_LEFT : right->own;
    const Side remote = side_other(own);
    RenderState drawn = *right;
    if (broken->second_way) {
        draw_the_second_way(broken->fault, &drawn, own);
    }
    switch (broken->second_way ? FAULT_COUNT : broken->fault) {
    case FAULT_BALL_JUMPED: /* snaps to snapshots */
        drawn.ball_x = 64 * roundf(right->ball_x / 64);
        break;
    case FAULT_BALL_TURNED: /* bounces short of the wall */
        drawn.ball_y = 60 + fabsf(right->ball_y - 60);
        break;
    case FAULT_LOCAL_PADDLE: /* is a frame behind the input */
        drawn.seats[own] = last->seats[own];
        break;
    case FAULT_INCOMING_SPEED: /* slows the incoming ball, and the speed that it reports to match */
        drawn.time_us += right->time_us / 50;
        drawn.ball_speed /= 1.02F;
        break;
    case FAULT_REMOTE_SPEED: /* does not interpolate */
        drawn.seats[remote].paddle_y = 40 * roundf(right->seats[remote].paddle_y / 40);
        break;
    case FAULT_REMOTE_CONTACT: /* does not wait for the remote paddle */
        drawn.seats[remote] = last->seats[remote];
        break;
    default:
        break;
    }
    judge_frame(&broken->judge, &drawn, player->steering);
    broken->last = *right;
}

static bool send_wrongly(Player *player, Message *message) {
    const Broken *broken = player->options.context;
    if (message->kind == MESSAGE_INPUT && broken->fault == FAULT_OVERRULED && !broken->second_way) {
        message->input.mark += 40;
    }
    return broken->fault != FAULT_STAND_IN || player->world->now / SECOND % 20 < 17;
}

static Judge play_broken(Broken broken) {
    PlayerOptions options =
        judged((PlayerOptions){.link = "city", .tamper = send_wrongly}, &broken.judge);
    options.on_frame = draw_wrongly;
    const Duel duel = duel_start((LobbyOptions){.seed = 1}, (PlayerOptions){0}, options);
    world_run(duel.world, 120 * SECOND);
    world_destroy(duel.world);
    return broken.judge;
}

TEST(a_sound_client_passes) {
    const Judge judge = play_broken((Broken){.fault = FAULT_COUNT});
    assert_true(judge.contacts > 50);
    assert_int_equal(judge_faults(&judge), 0);
}

TEST(each_check_catches_a_client_that_is_broken_in_its_way) {
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (play_broken((Broken){.fault = fault}).faults[fault] == 0) {
            fail_msg("not caught: %s", FAULT_NAMES[fault]);
        }
    }
}

TEST(each_fault_that_has_a_second_form_is_caught_in_that_too) {
    for (Fault fault = 0; fault <= FAULT_LOCAL_PADDLE; fault++) {
        if (play_broken((Broken){.fault = fault, .second_way = true}).faults[fault] == 0) {
            fail_msg("not caught: %s", FAULT_NAMES[fault]);
        }
    }
}

static TrialResult play(Trial trial) {
    trial.seed = 1;
    trial.contacts = trial.contacts == 0 ? 300 : trial.contacts;
    trial.skill = BOT_GOOD;
    return trial_run(trial);
}

static bool send_late(Player *player, Message *message) {
    (void)message;
    return player->world->now / (200 * MILLISECOND) % 2 == 0;
}

TEST(a_client_that_sits_on_its_messages_is_late_and_makes_the_ball_wait) {
    const TrialResult sound = play((Trial){.link = "lan"});
    const TrialResult broken = play((Trial){.link = "lan", .tamper = send_late});
    assert_true(sound.lateness_ms < sound.allowed_ms &&
                broken.lateness_ms > broken.allowed_ms + 30);
    assert_true(sound.waiting_share == 0 && broken.waiting_share > 0.2);
    assert_true(sound.longest_wait_ms < 30);
    assert_in_range(broken.longest_wait_ms, 100, 250);
}

TEST(rare_outages_show_in_the_99th_percentile_and_the_longest_wait) {
    const TrialResult sound = play((Trial){.link = "lan", .contacts = 600});
    const TrialResult cut =
        play((Trial){.link = "lan", .contacts = 600, .outage_us = 700 * MILLISECOND});
    assert_true(sound.p99_lateness_ms > sound.lateness_ms && sound.p99_lateness_ms < 100);
    assert_in_range(cut.p99_lateness_ms, 500, 850);
    assert_in_range(cut.longest_wait_ms, 500, 750);
    assert_in_range(cut.lateness_ms - sound.lateness_ms, 20, 150);
}

TEST(lateness_shows_at_144_frames_a_second_too) {
    Trial trial = {.link = "lan", .contacts = 100, .frames_per_s = 144};
    const TrialResult sound = play(trial);
    trial.tamper = send_late;
    assert_true(play(trial).lateness_ms > sound.lateness_ms + 30);
}

static bool send_very_late(Player *player, Message *message) {
    (void)message;
    return player->world->now / (300 * MILLISECOND) % 3 == 0;
}

TEST(against_the_computer_a_contact_that_comes_too_late_to_hide_is_counted) {
    Trial trial = {.link = "ocean", .against_computer = true};
    const TrialResult sound = play(trial);
    trial.tamper = send_very_late;
    assert_true(sound.lateness_ms < sound.allowed_ms);
    const TrialResult broken = play(trial);
    assert_in_range(broken.lateness_ms, 50, 600);
    assert_true(sound.p99_lateness_ms < 30 && broken.p99_lateness_ms > 200);
    assert_true(sound.waiting_share == 0 && broken.waiting_share > 0.1);
    assert_true(sound.longest_wait_ms < 30 && broken.longest_wait_ms > 100);
}

static double share_won(TrialResult result) {
    return 100.0 * (double)result.points[0] / (double)(result.points[0] + result.points[1]);
}

TEST(the_share_of_points_shows_a_handicap) {
    Trial trial = {.link = "lan", .contacts = 1500};
    assert_in_range(share_won(play(trial)), 40, 60);
    trial.rules = (Rules){.paddles = {PADDLE_SMALL, PADDLE_LARGE}};
    assert_in_range(share_won(play(trial)), 0, 38);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_client_passes),
        cmocka_unit_test(each_check_catches_a_client_that_is_broken_in_its_way),
        cmocka_unit_test(each_fault_that_has_a_second_form_is_caught_in_that_too),
        cmocka_unit_test(a_client_that_sits_on_its_messages_is_late_and_makes_the_ball_wait),
        cmocka_unit_test(rare_outages_show_in_the_99th_percentile_and_the_longest_wait),
        cmocka_unit_test(lateness_shows_at_144_frames_a_second_too),
        cmocka_unit_test(against_the_computer_a_contact_that_comes_too_late_to_hide_is_counted),
        cmocka_unit_test(the_share_of_points_shows_a_handicap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
