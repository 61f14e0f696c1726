/* Each of the judge's checks must fail on a client that is broken in that way. */
#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"

#include <math.h>

typedef struct Broken {
    Judge judge; /* first, since the player's context points at both */
    Fault fault;
    RenderState last;
} Broken;

static void draw_wrongly(Player *player, const RenderState *right) {
    Broken *broken = player->options.context;
    const RenderState *last = &broken->last;
    const Side own = right->own == SIDE_NONE ? SIDE_LEFT : right->own;
    const Side remote = side_other(own);
    RenderState drawn = *right;
    switch (broken->fault) {
    case FAULT_BALL_JUMPED: /* snaps to snapshots */
        drawn.ball_x = 64 * roundf(right->ball_x / 64);
        break;
    case FAULT_BALL_TURNED: /* bounces short of the wall */
        drawn.ball_y = 60 + fabsf(right->ball_y - 60);
        break;
    case FAULT_LOCAL_PADDLE: /* is a frame behind the hand */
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
    if (message->kind == MESSAGE_INPUT && broken->fault == FAULT_OVERRULED) {
        message->input.mark += 40;
    }
    return broken->fault != FAULT_STAND_IN || player->world->now / SECOND % 20 < 17;
}

static Judge play_broken(Fault fault) {
    Broken broken = {.fault = fault};
    PlayerOptions options =
        judged((PlayerOptions){.link = "city", .tamper = send_wrongly}, &broken.judge);
    options.on_frame = draw_wrongly;
    const Duel duel = duel_start((LobbyOptions){.seed = 1}, (PlayerOptions){0}, options);
    world_run(duel.world, 120 * SECOND);
    world_destroy(duel.world);
    return broken.judge;
}

TEST(a_sound_client_passes) {
    const Judge judge = play_broken(FAULT_COUNT);
    assert_true(judge.contacts > 50);
    assert_int_equal(judge_faults(&judge), 0);
}

TEST(each_check_catches_a_client_that_is_broken_in_its_way) {
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (play_broken(fault).faults[fault] == 0) {
            fail_msg("not caught: %s", FAULT_NAMES[fault]);
        }
    }
}

static bool send_late(Player *player, Message *message) {
    (void)message;
    return player->world->now / (200 * MILLISECOND) % 2 == 0;
}

TEST(a_client_that_sits_on_its_messages_fails_the_lateness_target) {
    Judge judge = {0};
    const Duel duel = duel_start((LobbyOptions){.seed = 1}, judged((PlayerOptions){0}, &judge),
                                 (PlayerOptions){.tamper = send_late});
    world_run(duel.world, 120 * SECOND);
    assert_true(judge.lateness_s / (double)judge.outgoing_flights > 0.084);
    world_destroy(duel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_client_passes),
        cmocka_unit_test(each_check_catches_a_client_that_is_broken_in_its_way),
        cmocka_unit_test(a_client_that_sits_on_its_messages_fails_the_lateness_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
