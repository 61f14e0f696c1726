#include "server/ai/adaptive.h"

#include "server/ai/traits.h"

#include <stdlib.h>

/* In levels. Steps shrink while the points are shared, and grow again during a long run. */
static const float LARGEST_STEP = 0.3F;
static const float RESUMING_STEP = 0.12F;
static const float SMALLEST_STEP = 0.06F;
static const float SHRINKING = 0.96F;
static const float GROWTH = 1.3F;
enum { LONG_RUN = 4 };

Adaptive adaptive_start(void) {
    return (Adaptive){.skill = skill_of_rating(RATING_UNKNOWN_PLAYER), .step = LARGEST_STEP};
}

Adaptive adaptive_resume(float skill) {
    return (Adaptive){.skill = within(skill, SKILL_MIN, SKILL_MAX), .step = RESUMING_STEP};
}

void adaptive_point_ended(Adaptive *adaptive, bool computer_won) {
    const int point = computer_won ? 1 : -1;
    if (adaptive->streak * point < 0) {
        adaptive->streak = 0;
        adaptive->step *= SHRINKING;
    }
    adaptive->streak += point;
    if (abs(adaptive->streak) >= LONG_RUN) {
        adaptive->step *= GROWTH;
    }
    adaptive->step = within(adaptive->step, SMALLEST_STEP, LARGEST_STEP);
    adaptive->skill = within(adaptive->skill - (float)point * adaptive->step, SKILL_MIN, SKILL_MAX);
}
