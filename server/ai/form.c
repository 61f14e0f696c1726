#include "server/ai/form.h"

#include "server/ai/traits.h"

#include <math.h>
#include <stdlib.h>

/* The log-odds that the computer misses a ball, fitted to its own play at every skill, then
 * raised a little: a stand-in needs that to win as many points as the player would. */
static const float ODDS_AT_NORMAL = -6.25F;
static const float ODDS_PER_PACE = 0.49F;
static const float ODDS_PER_SLOPE = 1.3F;
static const float ODDS_PER_LEVEL = 1.35F;

/* Evidence is one over the variance of the estimate. Its limit lets old form fade. */
static const float FIRST_EVIDENCE = 0.8F;
static const float EVIDENCE_LIMIT = 25.0F;

static const float LUCKY_MARGIN = 8;

/* A ball at the very tip of the paddle counts as half a miss, whether it was hit or not. */
static float share_missed(const Flight *flight, Paddle paddle, bool hit) {
    const float from_tip =
        fabsf(to_units(abs(flight_end(flight).y - paddle.y) - paddle_reach(paddle.size)));
    const float luck = within(1 - from_tip / LUCKY_MARGIN, 0, 1) / 2;
    return hit ? luck : 1 - luck;
}

/* Seeks the skill at which the computer would miss these same balls as often as the player has. */
void form_note_contact(Form *form, const Flight *flight, Paddle at_contact, bool hit) {
    const float odds = ODDS_AT_NORMAL + ODDS_PER_PACE * (float)flight->pace +
                       ODDS_PER_SLOPE * (float)abs(flight->slope) / SLOPE_ONE -
                       ODDS_PER_LEVEL * form->above_normal;
    const float miss_chance = 1 / (1 + expf(-odds));
    const float news = ODDS_PER_LEVEL * ODDS_PER_LEVEL * miss_chance * (1 - miss_chance);
    form->evidence = fminf(form->evidence + news, EVIDENCE_LIMIT);
    const float surprise = miss_chance - share_missed(flight, at_contact, hit);
    const float step = ODDS_PER_LEVEL * surprise / (FIRST_EVIDENCE + form->evidence);
    form->above_normal = within(form_skill(form) + step, SKILL_MIN, SKILL_MAX) - SKILL_NORMAL;
}

float form_skill(const Form *form) {
    return SKILL_NORMAL + form->above_normal;
}
