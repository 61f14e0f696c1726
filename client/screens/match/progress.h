/* What a match means for the player's records. It keeps the scorecard, announces a new best as it
 * happens, teaches the first match's two lessons, decides on a rival's hint, and enters the result.
 */
#pragma once

#include "client/screens/app.h"
#include "client/screens/court/effects.h"
#include "client/screens/court/ending.h"
#include "client/storage/scorecard.h"

/* Starts as all zero, and starts again with each match. */
typedef struct Progress {
    bool begun;
    Scorecard card;
    Bests bests_before;
    bool fastest_announced; /* in this rally */

    /* Set when the match ends. */
    bool over;
    Ending ending;

    /* Set when a result is entered in the records. */
    uint64_t entered; /* its id */
    bool counted;     /* it is the result of the match on the screen */
    bool wins_rung;
    WinLoss all_time;    /* against that person */
    int opponent_rating; /* 0 if the match was not rated */
    int rating_before, rating_after;
} Progress;

/* Call with each frame, after effects_update. */
void progress_frame(App *app, Progress *progress, Effects *effects, const RenderState *render);
