#include "tests/tools/tally.h"

#include "shared/base/minmax.h"

void tally_point(Tally *tally, bool won, int returns) {
    tally->points++;
    tally->won += won;
    tally->rallies[min64(returns, TALLY_LONGEST)]++;
}

void tally_motion(Tally *tally, double change, Micros duration_us) {
    const int direction = (change > 0) - (change < 0);
    tally->rally_us += duration_us;
    if (direction != 0) {
        tally->moving_us += duration_us;
        tally->turns += direction == -tally->direction;
        tally->direction = direction;
    }
}

void tally_add(Tally *sum, const Tally *more) {
    sum->points += more->points;
    sum->won += more->won;
    sum->rally_us += more->rally_us;
    sum->moving_us += more->moving_us;
    sum->turns += more->turns;
    for (int returns = 0; returns <= TALLY_LONGEST; returns++) {
        sum->rallies[returns] += more->rallies[returns];
    }
}

double tally_percent_won(const Tally *tally) {
    return 100.0 * tally->won / tally->points;
}

double tally_percent_moving(const Tally *tally) {
    return 100.0 * (double)tally->moving_us / (double)tally->rally_us;
}

double tally_turns_per_second(const Tally *tally) {
    return (double)(tally->turns * SECOND) / (double)tally->rally_us;
}

static int rally_ranked(const Tally *tally, int rank) {
    int returns = 0;
    for (int passed = tally->rallies[0]; passed < rank; passed += tally->rallies[returns]) {
        returns++;
    }
    return returns;
}

int tally_median_rally(const Tally *tally) {
    return rally_ranked(tally, (tally->points + 1) / 2);
}

int tally_longest_rally(const Tally *tally) {
    return rally_ranked(tally, tally->points);
}
