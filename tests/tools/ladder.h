/* Trials of the rivals and of the rating, on the bare rules. */
#pragma once

#include "tests/tools/bare_match.h"

typedef struct RivalTrial {
    Tally tally; /* both are the rival's */
    HabitTrace habits;
} RivalTrial;

/* Fresh matches, of at least that many points in all. */
RivalTrial rival_plays_bot(int rung, BotSkill skill, BotTrick trick, int points, uint64_t seed);

/* The trick that follows the hint about that rival, and the skill at which it is tried. */
BotTrick hint_trick(int rung);
BotSkill hint_skill(int rung);

/* A new player's rating after that many matches against `adaptive`, each in a new visit that starts
 * from the rating. `last` gets the computer's tally for the last of them. */
int rating_of_bot(BotSkill skill, int matches, uint64_t seed, Tally *last);
