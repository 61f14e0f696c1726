#include "server/ai/traits.h"

/* One row for each whole skill. Only `adaptive` and stand-ins go below easy or above expert. */
static const Traits SCALE[SKILL_MAX - SKILL_MIN + 1] = {
    {450, 220, 0.40F, 0.30F, 0.00F, 0.00F, .deception = 0.00F}, /* for a first game ever */
    {380, 145, 0.48F, 0.40F, 0.05F, 0.00F, .deception = 0.00F},
    {330, 94, 0.56F, 0.55F, 0.12F, 0.10F, .deception = 0.00F}, /* easy */
    {290, 71, 0.63F, 0.75F, 0.25F, 0.40F, .deception = 0.00F}, /* normal */
    {250, 45, 0.69F, 0.90F, 0.45F, 0.70F, .deception = 0.60F}, /* hard */
    {220, 18, 0.75F, 1.00F, 0.65F, 1.00F, .deception = 0.90F}, /* expert */
    {200, 10, 0.92F, 1.00F, 0.80F, 1.00F, .deception = 0.90F},
};

Traits traits_at(float skill) {
    const float place = within(skill, SKILL_MIN, SKILL_MAX) - SKILL_MIN;
    const int row = (int)min64((int)place, SKILL_MAX - SKILL_MIN - 1);
    const Traits *low = &SCALE[row];
    const Traits *high = &SCALE[row + 1];
    const float share = place - (float)row;
    return (Traits){.delay_ms = between(low->delay_ms, high->delay_ms, share),
                    .misjudgement = between(low->misjudgement, high->misjudgement, share),
                    .speed = between(low->speed, high->speed, share),
                    .recovery = between(low->recovery, high->recovery, share),
                    .attack = between(low->attack, high->attack, share),
                    .reading = between(low->reading, high->reading, share),
                    .deception = between(low->deception, high->deception, share)};
}
