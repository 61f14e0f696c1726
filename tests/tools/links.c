#include "tests/tools/links.h"

#include <math.h>
#include <string.h>

const LinkModel LINK_MODELS[] = {
    {.name = "lan", .round_trip_ms = 2},
    {.name = "city", .round_trip_ms = 40, .jitter_ms = 5, .loss = 0.005},
    {.name = "wifi", .round_trip_ms = 30, .jitter_ms = 15, .loss = 0.01, .gap_ms = 200},
    {.name = "ocean", .round_trip_ms = 150, .jitter_ms = 15, .loss = 0.02},
    {.name = "awful", .round_trip_ms = 300, .jitter_ms = 40, .loss = 0.1},
    {.name = "uneven",
     .round_trip_ms = 250,
     .other_round_trip_ms = 10,
     .jitter_ms = 5,
     .loss = 0.01},
    {.name = "steps", .round_trip_ms = 40, .jitter_ms = 5, .step_ms = 200, .period_s = 14},
    {.name = "ramps", .round_trip_ms = 30, .jitter_ms = 5, .ramp_ms = 300, .period_s = 20},
    {.name = "lopsided", .round_trip_ms = 200, .jitter_ms = 8, .loss = 0.01, .skew = 0.8},
    {.name = "echoing", .round_trip_ms = 90, .jitter_ms = 40, .loss = 0.01, .duplication = 0.2},
    {.name = "bunched", .round_trip_ms = 60, .jitter_ms = 20, .bunch_ms = 40},
    {.name = "bursty", .round_trip_ms = 80, .jitter_ms = 10, .loss = 0.02, .loss_run = 0.4},
    {.name = "satellite", .round_trip_ms = 580, .jitter_ms = 15, .loss = 0.01},
};
const size_t LINK_MODEL_COUNT = sizeof LINK_MODELS / sizeof *LINK_MODELS;

const LinkModel *link_model_named(const char *name) {
    for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
        if (strcmp(LINK_MODELS[i].name, name) == 0) {
            return &LINK_MODELS[i];
        }
    }
    return NULL;
}

static double chance(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static Micros until_next_gap(Lane *lane) {
    return random_between(&lane->gaps, 5000, 15000) * MILLISECOND;
}

Lane lane_open(const LinkModel *model, int player, bool upward, uint64_t seed, Micros now) {
    const bool other = player % 2 == 1 && model->other_round_trip_ms > 0;
    Lane lane = {.model = model,
                 .round_trip_ms = other ? model->other_round_trip_ms : model->round_trip_ms,
                 .upward = upward,
                 .gaps = {seed * 8191 + (uint64_t)player}};
    lane.random.state = random_next(&lane.gaps) + (upward ? 1 : 0);
    lane.phase_us = random_between(&lane.gaps, 0, 60000) * MILLISECOND - now;
    lane.gap_at_us = now + until_next_gap(&lane);
    return lane;
}

double lane_round_trip_ms(const Lane *lane, Micros now) {
    const LinkModel *model = lane->model;
    if (model->period_s == 0) {
        return lane->round_trip_ms;
    }
    const double along = fmod((double)(now + lane->phase_us) / SECOND / model->period_s, 1);
    return lane->round_trip_ms + (along < 0.5 ? 0 : model->step_ms) +
           model->ramp_ms * (1 - fabs(2 * along - 1));
}

static bool in_gap(Lane *lane, Micros now) {
    while (now >= lane->gap_at_us + (Micros)(lane->model->gap_ms * MILLISECOND)) {
        lane->gap_at_us += until_next_gap(lane);
    }
    return now >= lane->gap_at_us;
}

int lane_carry(Lane *lane, Micros now, Micros arrivals[2]) {
    const LinkModel *model = lane->model;
    const double loss = lane->lost_last ? fmax(model->loss, model->loss_run) : model->loss;
    lane->lost_last = chance(&lane->random) < loss;
    if (lane->lost_last || in_gap(lane, now)) {
        return 0;
    }
    const double share = (1 + (lane->upward ? model->skew : -model->skew)) / 2;
    const int copies = chance(&lane->random) < model->duplication ? 2 : 1;
    for (int copy = 0; copy < copies; copy++) {
        const double jitter_ms = (2 * chance(&lane->random) - 1) * model->jitter_ms;
        double delay_ms = fmax(0, lane_round_trip_ms(lane, now) * share + jitter_ms);
        if (model->bunch_ms > 0) {
            const double at_ms = (double)(now + lane->phase_us) / MILLISECOND + delay_ms;
            delay_ms += model->bunch_ms - fmod(at_ms, model->bunch_ms);
        }
        arrivals[copy] = now + (Micros)(delay_ms * MILLISECOND);
    }
    return copies;
}
