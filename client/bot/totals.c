#include "client/bot/totals.h"

#include "shared/game/flight.h"

#include <math.h>

static const float REMOTE_PADDLE_SPEED = 1.5F * MOVE_LIMIT * PADDLE_STEP * TICKS_PER_SECOND / UNIT;

/* A ball that bounced off nothing, or went through the paddle. The contact fell somewhere between
 * this frame and the last, so ball and paddle may each have moved on for that long. */
static bool contact_looks_wrong(const Onlooker *seen, const RenderState *render) {
    if ((render->cues & (CUE_HIT | CUE_MISS)) == 0) {
        return false;
    }
    const float frame_s = (float)(render->time_us - seen->time_us) / SECOND;
    const float slack =
        1 + (fmaxf(seen->ball_speed, render->ball_speed) + REMOTE_PADDLE_SPEED) * frame_s;
    const float gap = fabsf(render->ball_y - render->seats[render->contact_side].paddle_y);
    const float reach = (float)paddle_reach(render->rules.paddles[render->contact_side]) / UNIT;
    return (render->cues & CUE_MISS) != 0 ? gap < reach - slack : gap > reach + slack;
}

/* A point that was taken back, or that no drawn miss explains. Points that were played while the
 * link was down were not drawn either way. */
static bool score_looks_wrong(const Onlooker *seen, const RenderState *render,
                              const int gained[2]) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const bool drawn = (render->cues & CUE_MISS) != 0 && render->contact_side != side &&
                           !render->score.unscored;
        if (gained[side] < 0 || (!seen->missed_play && gained[side] != (drawn ? 1 : 0))) {
            return true;
        }
    }
    return false;
}

static void count_play(Onlooker *seen, const RenderState *render, Totals *totals) {
    const int *points = render->score.points;
    const int gained[2] = {points[SIDE_LEFT] - seen->score.points[SIDE_LEFT],
                           points[SIDE_RIGHT] - seen->score.points[SIDE_RIGHT]};
    if ((render->cues & (CUE_HIT | CUE_MISS)) != 0) {
        seen->overruled = false;
    }
    if (!seen->overruled &&
        ((render->cues & CUE_OVERRULED) != 0 || contact_looks_wrong(seen, render) ||
         score_looks_wrong(seen, render, gained))) {
        seen->overruled = true;
        totals->overruled++;
    }
    if (render->own != SIDE_NONE) {
        totals->points_won += gained[render->own];
        totals->points_lost += gained[side_other(render->own)];
        totals->returns += (render->cues & CUE_HIT) != 0 && render->contact_side == render->own;
        if (render->phase == PHASE_OVER && seen->phase != PHASE_OVER) {
            totals->matches++;
            totals->matches_won += render->winner == render->own;
            totals->matches_lost += render->winner == side_other(render->own);
        }
    }
}

void totals_add_frame(Onlooker *seen, const RenderState *render, Totals *totals) {
    if (render->phase == PHASE_CONNECTING || render->phase == PHASE_WAITING) {
        return;
    }
    const bool seated = render->own != SIDE_NONE;
    const bool stand_in = seated && render->seats[render->own].stand_in;
    totals->seated += seated && !seen->seated;
    totals->stand_ins += stand_in && !seen->stand_in;
    seen->missed_play |= render->link_lost || stand_in;

    const bool new_match = (render->cues & CUE_MATCH_START) != 0 ||
                           ((render->phase == PHASE_COUNTDOWN || render->phase == PHASE_PAUSED) &&
                            render->score.points[0] + render->score.points[1] == 0);
    if (seen->started && seen->own == render->own && seen->court == render->room.court &&
        !new_match) {
        count_play(seen, render, totals);
    }
    if ((render->cues & (CUE_HIT | CUE_MISS)) != 0) {
        seen->missed_play = render->link_lost || stand_in;
    }
    seen->started = true;
    seen->seated |= seated;
    seen->stand_in = stand_in;
    seen->time_us = render->time_us;
    seen->phase = render->phase;
    seen->own = render->own;
    seen->court = render->room.court;
    seen->score = render->score;
    seen->ball_speed = render->ball_speed;
}
