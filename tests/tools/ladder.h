/* Trials of the rivals and of the rating, on the bare rules. A Sabotage may be NULL. */
#pragma once

#include "tests/tools/bare_match.h"

typedef struct RivalTrial {
    Tally tally; /* all are the rival's */
    HabitTrace habits;
    TellTrace tells;
} RivalTrial;

/* Fresh matches, of at least that many points in all. */
RivalTrial rival_plays_bot(int rung, BotSkill skill, BotTrick trick, int points, uint64_t seed,
                           Sabotage *sabotage);

/* The bot that tries the hint about that rival. From the fourth rung on, it is the one nearest to
 * the rival in strength. */
BotSkill hint_skill(int rung);

typedef struct RatingTrials {
    double mean[BOT_SKILL_COUNT];
    Tally last[BOT_SKILL_COUNT]; /* the computer's, in each trial's last match */
    double percent_in_order;     /* of the trials: those that rated each bot above the one before */
} RatingTrials;

enum { RATING_MATCHES = 5 };

/* In each trial, every bot is a new player, and plays RATING_MATCHES against `adaptive`. Each match
 * is a new visit, which starts from the rating. */
RatingTrials rate_bots(int trials, Random *seeds, Sabotage *sabotage);
