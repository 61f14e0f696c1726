#include "shared/game/rules.h"

#include <string.h>

Rules rules_resolve(Rules rules, int default_points) {
    if (rules.points == 0) {
        rules.points = (uint8_t)(default_points == 0 ? POINTS_DEFAULT : default_points);
    }
    if (rules.best_of == 0) {
        rules.best_of = 1;
    }
    return rules;
}

bool rules_equal(Rules a, Rules b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

bool rules_valid(Rules rules) {
    const bool series_valid =
        rules.best_of == 0 || (rules.best_of % 2 == 1 && rules.best_of <= BEST_OF_LIMIT);
    return rules_equal(rules, rules_endless()) ||
           (rules.points <= POINTS_LIMIT && series_valid && rules.speed < BALL_ENDLESS &&
            rules.paddles[SIDE_LEFT] < PADDLE_WALL && rules.paddles[SIDE_RIGHT] < PADDLE_WALL);
}

const char *ball_speed_name(BallSpeed speed) {
    static const char *const NAMES[BALL_SPEED_COUNT] = {"normal", "slow", "fast", "endless"};
    return NAMES[speed];
}

const char *paddle_size_name(PaddleSize size) {
    static const char *const NAMES[PADDLE_SIZE_COUNT] = {"normal", "small", "large", "wall"};
    return NAMES[size];
}
