#include "server/ai/traits.h"

/* One row for each whole skill. Only `adaptive` and stand-ins go below easy or above expert. */
static const Traits LADDER[SKILL_MAX - SKILL_MIN + 1] = {
    {480, 260, 0.40F, 0.2F, 0.00F, 0.0F, 0.0F}, /* for a first game ever */
    {400, 190, 0.52F, 0.3F, 0.05F, 0.0F, 0.0F},
    {340, 130, 0.65F, 0.5F, 0.12F, 0.1F, 0.0F}, /* easy */
    {290, 90, 0.80F, 0.7F, 0.25F, 0.4F, 0.0F},  /* normal */
    {245, 60, 0.92F, 0.9F, 0.45F, 0.7F, 0.6F},  /* hard */
    {210, 40, 1.00F, 1.0F, 0.65F, 1.0F, 0.9F},  /* expert */
    {200, 22, 1.00F, 1.0F, 0.80F, 1.0F, 0.9F},
};

Traits traits_at(float skill) {
    const float place = within(skill, SKILL_MIN, SKILL_MAX) - SKILL_MIN;
    const int row = (int)min64((int)place, SKILL_MAX - SKILL_MIN - 1);
    const Traits *low = &LADDER[row];
    const Traits *high = &LADDER[row + 1];
    const float share = place - (float)row;
    return (Traits){.delay_ms = between(low->delay_ms, high->delay_ms, share),
                    .misjudgement = between(low->misjudgement, high->misjudgement, share),
                    .speed = between(low->speed, high->speed, share),
                    .recovery = between(low->recovery, high->recovery, share),
                    .attack = between(low->attack, high->attack, share),
                    .reading = between(low->reading, high->reading, share),
                    .deception = between(low->deception, high->deception, share)};
}
