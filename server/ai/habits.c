#include "server/ai/habits.h"

#include <math.h>

static const float WAIT_LEARNING = 0.25F;
static const float SHOT_MEMORY = 0.95F;
static const float UNSEEN_SHOT = 0.4F; /* any return is possible, whatever has been played */

static float shot_offset(int shot) {
    return between(-REACH, REACH, (float)shot / (HABIT_SHOTS - 1));
}

void habits_note_wait(Habits *habits, float paddle_y) {
    habits->waits_below_middle =
        between(habits->waits_below_middle, paddle_y - MIDDLE_Y, WAIT_LEARNING);
}

void habits_note_shot(Habits *habits, float slope) {
    habits->last_slope = slope;
    const float place = (within(slope / slope_off(REACH), -1, 1) + 1) / 2 * (HABIT_SHOTS - 1);
    for (int shot = 0; shot < HABIT_SHOTS; shot++) {
        const float likeness = within(1 - fabsf(place - (float)shot), 0, 1);
        habits->shots[shot] = habits->shots[shot] * SHOT_MEMORY + likeness;
    }
}

/* The mean of where each return would land, weighted by habit and by its fit to their paddle. */
float habits_best_stand(const Habits *habits, float ball_y, float paddle_y, float doubt) {
    const float edge_rise = slope_off(REACH) * CROSSING;
    float total = 0;
    float sum = 0;
    for (int shot = 0; shot < HABIT_SHOTS; shot++) {
        const float offset = shot_offset(shot);
        const float misfit = (ball_y - paddle_y - offset) / doubt;
        const float spread = 1 + misfit * misfit / 3;
        const float weight = (UNSEEN_SHOT + habits->shots[shot]) / (spread * spread);
        total += weight;
        sum += weight * after_walls(ball_y + edge_rise * offset / REACH);
    }
    return sum / total;
}
