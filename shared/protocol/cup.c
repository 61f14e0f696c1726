#include "shared/protocol/cup.h"

#include "shared/protocol/fields.h"

int cup_row_compare(const CupRow *a, const CupRow *b) {
    const int64_t leads[] = {
        a->round - b->round,
        cup_row_has_played(a) - cup_row_has_played(b),
        (a->wins - a->losses) - (b->wins - b->losses),
        (a->points_won - a->points_lost) - (b->points_won - b->points_lost),
        (int64_t)b->turn - a->turn,
    };
    for (size_t i = 0; i < sizeof leads / sizeof *leads; i++) {
        if (leads[i] != 0) {
            return leads[i] > 0 ? -1 : 1;
        }
    }
    return a->number - b->number;
}

bool cup_plan_valid(CupPlan plan) {
    return plan.minutes <= CUP_MOST_MINUTES && plan.points <= POINTS_LIMIT &&
           plan.start_at <= CUP_MOST_PLAYERS;
}

CupPlan cup_plan_resolve(CupPlan plan) {
    if (plan.minutes == 0) {
        plan.minutes = CUP_DEFAULT_MINUTES;
    }
    if (plan.points == 0) {
        plan.points = CUP_DEFAULT_POINTS;
    }
    if (plan.start_at != 0 && plan.start_at < CUP_FEWEST_PLAYERS) {
        plan.start_at = CUP_FEWEST_PLAYERS;
    }
    return plan;
}

void cup_plan_fields(Bits *bits, CupPlan *plan) {
    byte_field(bits, &plan->minutes, CUP_MOST_MINUTES);
    byte_field(bits, &plan->points, POINTS_LIMIT);
    byte_field(bits, &plan->start_at, CUP_MOST_PLAYERS);
}

void cup_state_fields(Bits *bits, CupState *state) {
    state->stage = (uint8_t)bits_small(bits, state->stage, CUP_STAGE_COUNT - 1);
    if (state->stage != CUP_NONE) {
        byte_field(bits, &state->clock, CUP_CLOCK_COUNT - 1);
        cup_plan_fields(bits, &state->plan);
    }
}

void cup_row_fields(Bits *bits, void *value) {
    CupRow *row = value;
    bits_bytes(bits, &row->person, sizeof row->person);
    row->court = id_field(bits, row->court);
    row->turn = id_field(bits, row->turn);
    row->wins = bits_small(bits, row->wins, COUNT_LIMIT);
    row->losses = bits_small(bits, row->losses, COUNT_LIMIT);
    row->points_won = bits_small(bits, row->points_won, COUNT_LIMIT);
    row->points_lost = bits_small(bits, row->points_lost, COUNT_LIMIT);
    name_fields(bits, &row->name);
    byte_field(bits, &row->number, CUP_MOST_PLAYERS);
    byte_field(bits, &row->opponent, CUP_MOST_PLAYERS);
    byte_field(bits, &row->round, ROUND_CHAMPION);
    byte_field(bits, &row->status, ENTRANT_OUT);
    row->bot = bits_flag(bits, row->bot);
}
