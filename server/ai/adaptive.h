/* Finds the skill at which the player wins half of the points: a step up after each that they win,
 * and a step down after each that they lose. */
#pragma once

#include <stdbool.h>

typedef struct Adaptive {
    float skill;
    float step;
    int streak; /* points in a row: won by the computer when positive */
} Adaptive;

/* For a player of whom nothing is known. */
Adaptive adaptive_start(void);
/* For a player who is known to be near that skill. */
Adaptive adaptive_resume(float skill);
void adaptive_point_ended(Adaptive *adaptive, bool computer_won);
