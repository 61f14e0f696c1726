/* The rules of a room: one value that the referee, the clients, the computer and replays all take.
 * Zero is the default for every field. The fields are bytes, so memcmp compares two Rules. */
#pragma once

#include "shared/game/court.h"

enum { POINTS_DEFAULT = 11, POINTS_LIMIT = 99, BEST_OF_LIMIT = 7, ENDLESS_LIVES = 3 };

typedef enum BallSpeed {
    BALL_NORMAL,
    BALL_SLOW,
    BALL_FAST,
    BALL_ENDLESS, /* starts as normal, and goes on speeding up past normal's limit */
    BALL_SPEED_COUNT
} BallSpeed;

typedef enum PaddleSize {
    PADDLE_NORMAL,
    PADDLE_SMALL,
    PADDLE_LARGE,
    PADDLE_WALL, /* as tall as the court: it cannot move or miss */
    PADDLE_SIZE_COUNT
} PaddleSize;

typedef struct Rules {
    uint8_t points;     /* to win a match; 0 leaves the choice to the server */
    uint8_t best_of;    /* matches in a series: 1, 3, 5 or 7; 0 means 1 */
    uint8_t speed;      /* BallSpeed */
    uint8_t paddles[2]; /* PaddleSize, by Side */
} Rules;

/* Endless rally: the left seat plays a wall, and the wall's points are the lives lost. */
static inline Rules rules_endless(void) {
    return (Rules){ENDLESS_LIVES, 1, BALL_ENDLESS, {PADDLE_NORMAL, PADDLE_WALL}};
}

static inline bool rules_are_endless(Rules rules) {
    return rules.speed == BALL_ENDLESS;
}

/* Fills in `points` and `best_of` where they are 0. A `default_points` of 0 is POINTS_DEFAULT. */
Rules rules_resolve(Rules rules, int default_points);

/* True if every field is in range. The wall and the endless ball come only as rules_endless(). */
bool rules_valid(Rules rules);
bool rules_equal(Rules a, Rules b);

/* The matches that a player must win to take the series. */
static inline int rules_wins_needed(Rules rules) {
    return rules.best_of / 2 + 1;
}

/* Lower-case words, such as "slow" and "large". */
const char *ball_speed_name(BallSpeed speed);
const char *paddle_size_name(PaddleSize size);
