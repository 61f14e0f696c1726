#include "client/storage/rating.h"

#include "shared/base/minmax.h"

#include <math.h>

/* The log-odds of winning a point, for each point of rating ahead: a level ahead wins 73%. */
static const double ODDS_PER_RATING = 1.0 / RATING_PER_LEVEL;
/* How far a player's real skill may move between two matches. It keeps the rating responsive. */
static const double DRIFT = 22;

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
    /* A win by less than was expected is no evidence at all. If it left the value alone and still
     * made the rating surer, a rating that was too high would take longer to come down. */
    if (won > lost && lround(low) < before.value) {
        return before;
    }
    const double chance = chance_to_win(low, opponent);
    const double evidence = points * chance * (1 - chance) * ODDS_PER_RATING * ODDS_PER_RATING;
    const long deviation = lround(1 / sqrt(1 / variance + evidence));
    return (Rating){(int)lround(low), (int)min64(deviation, RATING_FIRST_DEVIATION)};
}

int rating_expected_percent(int rating, int opponent) {
    return (int)lround(100 * chance_to_win(rating, opponent));
}
