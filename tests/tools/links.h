/* A seeded model of one direction of a network link, for the simulator and the relay alike. */
#pragma once

#include "shared/base/micros.h"
#include "shared/game/random.h"

#include <stdbool.h>

#include <stddef.h>

typedef struct LinkModel {
    const char *name;
    double round_trip_ms;
    double jitter_ms; /* each way, plus or minus; this is what reorders packets */
    double loss;      /* each way, from 0 to 1 */
    double duplication;
    double gap_ms; /* nothing gets through for this long, about every 10 s */
    /* The round trip of every second player, where that differs. */
    double other_round_trip_ms;
    /* From -1 to 1: how much more than half of the round trip the way up takes. */
    double skew;
    /* The round trip grows by up to this and falls back, at once or gradually, over each period. */
    double step_ms, ramp_ms, period_s;
    /* Packets are held and let through together this often, as by a radio that naps. */
    double bunch_ms;
    /* The chance that the packet after a lost one is lost too. */
    double loss_run;
} LinkModel;

typedef struct Lane {
    const LinkModel *model;
    double round_trip_ms;
    bool upward;
    bool lost_last;
    Random random;
    Random gaps; /* seeded alike for both directions, so that a gap cuts both */
    Micros gap_at_us, phase_us;
} Lane;

extern const LinkModel LINK_MODELS[];
extern const size_t LINK_MODEL_COUNT;

/* NULL if there is none of that name. */
const LinkModel *link_model_named(const char *name);

Lane lane_open(const LinkModel *model, int player, bool upward, uint64_t seed, Micros now);

/* Returns how many copies of a packet sent now arrive (0, 1 or 2), and writes when. */
int lane_carry(Lane *lane, Micros now, Micros arrivals[2]);

/* At that moment, without jitter. */
double lane_round_trip_ms(const Lane *lane, Micros now);
