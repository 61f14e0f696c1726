#include "client/storage/rating.h"

#include "shared/base/minmax.h"

#include <math.h>

/* The log-odds of winning a point, for each point of rating ahead: a level ahead wins 73%. */
static const double ODDS_PER_RATING = 1.0 / RATING_PER_LEVEL;
/* How far a player's real skill may move between two matches. It keeps the rating responsive. */
static const double DRIFT = 22;
enum { SETTLED_DEVIATION = 60 };

static double chance_to_win(double rating, int opponent) {
    return 1 / (1 + exp(ODDS_PER_RATING * (opponent - rating)));
}

/* The most probable rating, given a normal prior and each point as a logistic trial. The slope of
 * the log-posterior only falls, so bisection finds it. */
Rating rating_after(Rating before, int opponent, int won, int lost) {
    const double variance = (double)before.deviation * before.deviation + DRIFT * DRIFT;
    const int points = won + lost;
    double low = RATING_MIN;
    double high = RATING_MAX;
    while (high - low > 0.01) {
        const double middle = (low + high) / 2;
        const double surprise = won - points * chance_to_win(middle, opponent);
        *(ODDS_PER_RATING * surprise > (middle - before.value) / variance ? &low : &high) = middle;
    }
    const double chance = chance_to_win(low, opponent);
    const double evidence = points * chance * (1 - chance) * ODDS_PER_RATING * ODDS_PER_RATING;
    const long deviation = lround(1 / sqrt(1 / variance + evidence));
    /* Once the rating has settled, winning by less than was expected costs nothing. */
    const bool kept = won > lost && before.deviation <= SETTLED_DEVIATION;
    const int64_t value = max64(lround(low), kept ? before.value : RATING_MIN);
    return (Rating){(int)value, (int)min64(deviation, RATING_FIRST_DEVIATION)};
}
