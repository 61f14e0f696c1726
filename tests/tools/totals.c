#include "tests/tools/totals.h"

#include "shared/game/flight.h"

#include <math.h>

static const float FAR_PADDLE_SPEED = 1.5F * MOVE_LIMIT * PADDLE_STEP * TICKS_PER_SECOND / UNIT;

/* A ball that bounced off nothing, or went through the paddle. The contact fell somewhere between
 * this frame and the last, so ball and paddle may each have moved on for that long. */
static bool contact_looks_wrong(const Onlooker *seen, const Picture *picture) {
    if ((picture->cues & (CUE_HIT | CUE_MISS)) == 0) {
        return false;
    }
    const float frame_s = (float)(picture->time_us - seen->time_us) / SECOND;
    const float slack =
        1 + (fmaxf(seen->ball_speed, picture->ball_speed) + FAR_PADDLE_SPEED) * frame_s;
    const float gap = fabsf(picture->ball_y - picture->seats[picture->contact_side].paddle_y);
    const float reach = (float)PADDLE_REACH / UNIT;
    return (picture->cues & CUE_MISS) != 0 ? gap < reach - slack : gap > reach + slack;
}

/* A point that was taken back, or that no drawn miss explains. Points that were played while the
 * link was down were not drawn either way. */
static bool score_looks_wrong(const Onlooker *seen, const Picture *picture, const int gained[2]) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const bool drawn = (picture->cues & CUE_MISS) != 0 && picture->contact_side != side;
        if (gained[side] < 0 || (!seen->missed_play && gained[side] != (drawn ? 1 : 0))) {
            return true;
        }
    }
    return false;
}

static void count_play(Onlooker *seen, const Picture *picture, Totals *totals) {
    const int *points = picture->score.points;
    const int gained[2] = {points[SIDE_LEFT] - seen->score.points[SIDE_LEFT],
                           points[SIDE_RIGHT] - seen->score.points[SIDE_RIGHT]};
    if ((picture->cues & (CUE_HIT | CUE_MISS)) != 0) {
        seen->overruled = false;
    }
    if (!seen->overruled &&
        ((picture->cues & CUE_OVERRULED) != 0 || contact_looks_wrong(seen, picture) ||
         score_looks_wrong(seen, picture, gained))) {
        seen->overruled = true;
        totals->overruled++;
    }
    if (picture->own != SIDE_NONE) {
        totals->points_won += gained[picture->own];
        totals->points_lost += gained[side_other(picture->own)];
        totals->returns += (picture->cues & CUE_HIT) != 0 && picture->contact_side == picture->own;
        totals->matches += picture->phase == PHASE_OVER && seen->phase != PHASE_OVER;
    }
}

void totals_add_frame(Onlooker *seen, const Picture *picture, Totals *totals) {
    if (picture->phase == PHASE_CONNECTING || picture->phase == PHASE_WAITING) {
        return;
    }
    const bool seated = picture->own != SIDE_NONE;
    const bool stand_in = seated && picture->seats[picture->own].stand_in;
    totals->seated += seated && !seen->seated;
    totals->stand_ins += stand_in && !seen->stand_in;
    seen->missed_play |= picture->link_lost || stand_in;

    const bool new_match = (picture->cues & CUE_MATCH_START) != 0 ||
                           (picture->phase == PHASE_COUNTDOWN &&
                            picture->score.points[0] + picture->score.points[1] == 0);
    if (seen->started && seen->own == picture->own && !new_match) {
        count_play(seen, picture, totals);
    }
    if ((picture->cues & (CUE_HIT | CUE_MISS)) != 0) {
        seen->missed_play = picture->link_lost || stand_in;
    }
    seen->started = true;
    seen->seated |= seated;
    seen->stand_in = stand_in;
    seen->time_us = picture->time_us;
    seen->phase = picture->phase;
    seen->own = picture->own;
    seen->score = picture->score;
    seen->ball_speed = picture->ball_speed;
}
