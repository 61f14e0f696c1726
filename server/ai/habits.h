/* What the computer has learned of its opponent in this match. Recent shots count for most. */
#pragma once

#include "server/ai/measure.h"

enum { HABIT_SHOTS = 13 }; /* kinds of return, from one edge of the paddle to the other */

/* Zeroed at the start of each match. */
typedef struct Habits {
    float waits_below_middle;
    float last_slope;         /* of their latest return */
    float shots[HABIT_SHOTS]; /* how much each has been played */
} Habits;

void habits_note_wait(Habits *habits, float paddle_y);
void habits_note_shot(Habits *habits, float slope);

/* Where to stand for the return of a ball that they will meet at `ball_y`. Their paddle is at
 * `paddle_y`, and is expected to be within about `doubt` of that at the contact. */
float habits_best_stand(const Habits *habits, float ball_y, float paddle_y, float doubt);
