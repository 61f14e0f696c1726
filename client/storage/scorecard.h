/* How a match has gone, point by point, gathered from the frames that were drawn. The result card,
 * the records and a replay's markers all read it. */
#pragma once

#include "client/session/render_state.h"

enum { SCORECARD_POINTS = 256 };

typedef struct PlayedPoint {
    Side winner;
    int rally;
    Micros serve_us, end_us;
} PlayedPoint;

/* Starts as all zero, and starts again with each match. */
typedef struct Scorecard {
    PlayedPoint points[SCORECARD_POINTS]; /* later ones are left out */
    int point_count;
    PlayedPoint best; /* the first of the longest rallies */
    int won[2];
    int returns[2];
    float fastest_return[2];
    PlayedPoint current;
} Scorecard;

/* A countdown also follows a time-out or a restarted server, but only a new match's is at 0-0. */
static inline bool begins_match(const RenderState *render) {
    return render->cues & CUE_MATCH_START &&
           render->score.points[SIDE_LEFT] + render->score.points[SIDE_RIGHT] == 0;
}

void scorecard_frame(Scorecard *card, const RenderState *render);
