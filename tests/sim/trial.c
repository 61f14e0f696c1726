#include "tests/sim/trial.h"

#include <math.h>

enum { CODE = 1 };

static double allowed_lateness_ms(const LinkModel *link, bool against_computer) {
    const double added_ms = (link->step_ms + link->ramp_ms) / 2 + link->bunch_ms;
    const double first_ms = link->round_trip_ms + added_ms;
    const double second_ms = link->other_round_trip_ms > 0 ? link->other_round_trip_ms : first_ms;
    /* The computer's view is 200 ms old, which hides that much of the round trip. */
    return against_computer ? 10 + fmax(first_ms - 200, 0)
                            : first_ms + second_ms + 45 + 2 * link->jitter_ms;
}

static void add_judgement(TrialResult *result, const Judge *judge) {
    for (Fault fault = 0; fault < FAULT_STAND_IN; fault++) {
        result->faults[fault] += judge->faults[fault];
        result->all_faults += judge->faults[fault];
    }
    result->lateness_ms = fmax(result->lateness_ms, judge_mean_lateness_ms(judge));
    result->lateness_error_ms = fmax(result->lateness_error_ms, judge_lateness_error_ms(judge));
    result->p99_lateness_ms = fmax(result->p99_lateness_ms, judge_p99_lateness_ms(judge));
    result->waiting_share = fmax(result->waiting_share, judge_waiting_share(judge));
    result->longest_wait_ms = fmax(result->longest_wait_ms, 1000 * judge->longest_wait_s);
}

Rules trial_rules(int index) {
    return (Rules){.points = (uint8_t)(1 + index * 7 % 11),
                   .best_of = (uint8_t)(1 + index / 27 * 2),
                   .speed = (uint8_t)(index % 3),
                   .paddles = {(uint8_t)(index / 3 % 3), (uint8_t)(index / 9 % 3)}};
}

TrialResult trial_run(Trial trial) {
    World *world = world_create(
        (LobbyOptions){.seed = trial.seed, .hosted = !trial.against_computer, .hosted_code = CODE});
    const Micros began_us = world->now;
    const int count = trial.against_computer ? 1 : 2;
    Judge judges[2] = {0};
    Player *players[2] = {0};
    for (int i = 0; i < count; i++) {
        const PlayerOptions options = {
            .join = {.mode = trial.against_computer ? JOIN_COMPUTER : JOIN_ROOM,
                     .code = CODE,
                     .level = trial.level,
                     .rules = trial.rules},
            .link = trial.link,
            .frames_per_s = trial.frames_per_s,
            .drift_ppm = i == 0 ? trial.drift_ppm : -trial.drift_ppm,
            .skill = i == 1 && trial.has_other_skill ? trial.other_skill : trial.skill,
            .steer = i == 0 ? trial.steer : NULL,
            .tamper = i == 0 ? trial.tamper : NULL};
        players[i] = world_add(world, judged(options, &judges[i]));
        WORLD_RUN_UNTIL(world, 30 * SECOND, players[i]->render->own != SIDE_NONE);
    }
    TrialResult result = {
        .allowed_ms = allowed_lateness_ms(link_model_named(trial.link), trial.against_computer)};
    /* A match that sticks must end the trial too. */
    const Micros limit_us = began_us + (trial.contacts + 10) * 10 * SECOND;
    Random random = {trial.seed};
    while (judges[0].contacts < trial.contacts && world->now < limit_us) {
        world_run(world, random_between(&random, 8000, 12000) * MILLISECOND);
        if (trial.outage_us > 0 && judges[0].contacts < trial.contacts) {
            world_cut(players[result.outages++ % count], trial.outage_us);
        }
    }
    for (int i = 0; i < count; i++) {
        add_judgement(&result, &judges[i]);
    }
    result.faults[FAULT_STAND_IN] = world->events[LOBBY_STOOD_IN];
    result.all_faults += world->events[LOBBY_STOOD_IN];
    /* An outage may hold up the rally for its own length, and no longer. */
    result.allowed_ms += (double)(result.outages * trial.outage_us) / MILLISECOND /
                         (double)max64(judges[0].outgoing_flights, 1);
    result.contacts = judges[0].contacts;
    result.points[0] = judges[0].points_won;
    result.points[1] = judges[0].points_lost;
    const double seconds = (double)(world->now - began_us) / SECOND;
    for (int way = 0; way < 2; way++) {
        const MessageCount traffic = way == 0 ? players[0]->sent : players[0]->received;
        result.messages_per_s[way] = (double)traffic.messages / seconds;
        result.bytes_per_s[way] = (double)traffic.bytes / seconds;
    }
    world_destroy(world);
    return result;
}
