/* The score: first to the target, with a lead of two. */
#pragma once

#include "shared/game/rules.h"

typedef struct Score {
    int target;
    int points[2];
    bool unscored; /* this rally does not count: a warm-up, or a wait for an absent player */
} Score;

/* Who wins a match that is stopped by its clock. A level score goes to the left. */
static inline Side score_leader(Score score) {
    return score.points[SIDE_RIGHT] > score.points[SIDE_LEFT] ? SIDE_RIGHT : SIDE_LEFT;
}

/* SIDE_NONE while the match goes on. A match to one point needs no lead of two. */
static inline Side score_winner(Score score) {
    const Side ahead = score_leader(score);
    const int lead = score.points[ahead] - score.points[side_other(ahead)];
    return score.points[ahead] >= score.target && lead >= min64(2, score.target) ? ahead
                                                                                 : SIDE_NONE;
}

static inline Score score_after_point(Score score, Side won_by) {
    score.points[won_by] += !score.unscored;
    return score;
}

static inline bool score_is_match_point(Score score, Side side) {
    return score_winner(score) == SIDE_NONE && score_winner(score_after_point(score, side)) == side;
}

static inline bool score_equal(Score a, Score b) {
    return a.target == b.target && a.points[SIDE_LEFT] == b.points[SIDE_LEFT] &&
           a.points[SIDE_RIGHT] == b.points[SIDE_RIGHT] && a.unscored == b.unscored;
}

/* How far a series has got. A single match is a series with no wins yet. */
typedef struct SeriesScore {
    int wins[2];
    int points[2]; /* of the match that is being played, or is next */
} SeriesScore;
