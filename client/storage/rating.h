/* A player's rating: an estimate, from the points that they win, of the skill at which the computer
 * would be their equal. shared/protocol/level.h has the scale. */
#pragma once

#include "shared/protocol/level.h"

typedef struct Rating {
    int value;
    int deviation; /* the standard error of the value */
} Rating;

enum { RATING_FIRST_DEVIATION = 260 };

#define RATING_FIRST ((Rating){RATING_UNKNOWN_PLAYER, RATING_FIRST_DEVIATION})

/* After a match of that many points won and lost, against a computer rated `opponent`. A win
 * never lowers it. */
Rating rating_after(Rating before, int opponent, int won, int lost);

/* The share of the points that leaves a rating where it is. More raises it, and less lowers it. */
int rating_expected_percent(int rating, int opponent);
