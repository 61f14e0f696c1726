/* One player's record over any number of points. All zero is empty. */
#pragma once

#include "shared/base/micros.h"

#include <stdbool.h>

enum { TALLY_LONGEST = 255 }; /* longer rallies count as this long */

typedef struct Tally {
    int points, won;
    int rallies[TALLY_LONGEST + 1]; /* by their number of returns */
    Micros rally_us, moving_us;
    int turns;     /* changes of the paddle's direction, with or without a rest between */
    int direction; /* of its last movement */
} Tally;

void tally_point(Tally *tally, bool won, int returns);
/* The paddle moved by `change` over that long, during a rally. */
void tally_motion(Tally *tally, double change, Micros duration_us);
void tally_add(Tally *sum, const Tally *more);

double tally_percent_won(const Tally *tally);
double tally_percent_moving(const Tally *tally);
double tally_turns_per_second(const Tally *tally);
int tally_median_rally(const Tally *tally);
int tally_longest_rally(const Tally *tally);
