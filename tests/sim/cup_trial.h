/* One whole cup between bots on mixed links, measured from their screens. A big screen opens the
 * room and presses Start. The first bot is an ace, and the others are novice, casual and good in
 * turn. */
#pragma once

#include "tests/sim/restarts.h"

typedef struct CupTrial {
    uint64_t seed;
    int players;
    CupPlan plan;
    /* With a server here, people sleep, hide, reload, leave and come late, and the server is
     * stopped or killed every two minutes or so. The caller opens and closes it. */
    Restartable *troubled;
} CupTrial;

typedef struct CupFigures {
    /* From Start, until everyone but an odd one has seen a countdown against a person. */
    Micros first_countdown_us;
    double share_in_matches; /* of all the players' time in the heats */
    Micros length_us;        /* from Start until the podium has gone */
    bool ace_in_finals;
    int matches;
    int odd_twice_running; /* two waits in a row that were longer than it takes for anyone to do */
    int restarts;

    /* At the podium. */
    int champions;         /* in the standings, and in the log; -1 if those two differ */
    int screens_differing; /* from the big screen, among those that are on */
    int rows_miscounted;   /* against the results that the server reported */
} CupFigures;

CupFigures cup_trial_run(CupTrial trial);
/* Both show the same rows, in the same order. */
bool same_standings(const CupView *a, const CupView *b);
