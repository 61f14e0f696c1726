#include "tests/tools/ladder.h"

#include "client/storage/rating.h"

RivalTrial rival_plays_bot(int rung, BotSkill skill, BotTrick trick, int points, uint64_t seed,
                           Sabotage *sabotage) {
    RivalTrial trial = {0};
    Random seeds = {seed};
    while (trial.tally.points < points) {
        const uint64_t next = random_next(&seeds);
        BareMatch match = bare_match(bare_computer(SIDE_LEFT, rival_level(rung), next + 1),
                                     bare_bot(skill, trick, next + 2), next);
        match.players[SIDE_LEFT].sabotage = sabotage;
        bare_play_match(&match);
        tally_add(&trial.tally, &match.tally);
        habit_trace_add(&trial.habits, &match.habits);
        tell_trace_add(&trial.tells, &match.tells);
    }
    return trial;
}

/* A novice's hand is too unsteady to choose a shot. */
BotSkill hint_skill(int rung) {
    static const BotSkill SKILLS[RIVAL_COUNT] = {BOT_CASUAL, BOT_CASUAL, BOT_CASUAL, BOT_GOOD,
                                                 BOT_GOOD,   BOT_ACE,    BOT_ACE,    BOT_ACE};
    return SKILLS[rung - 1];
}

static int rating_of_bot(BotSkill skill, uint64_t seed, Sabotage *sabotage, Tally *last) {
    Rating rating = RATING_FIRST;
    Random seeds = {seed};
    BarePlayer bot = bare_bot(skill, BOT_NO_TRICK, random_next(&seeds));
    for (int played = 0; played < RATING_MATCHES; played++) {
        BareMatch match = bare_match(bare_computer(SIDE_LEFT, LEVEL_ADAPTIVE, random_next(&seeds)),
                                     bot, random_next(&seeds));
        match.players[SIDE_LEFT].sabotage = sabotage;
        Ai *computer = &match.players[SIDE_LEFT].ai;
        ai_expect(computer, played > 0 ? rating.value : 0);
        int opponent = 0;
        do {
            opponent += computer->rating;
            bare_play_point(&match);
        } while (score_winner(match.score) == SIDE_NONE);
        rating = rating_after(rating, opponent / match.tally.points, match.score.points[SIDE_RIGHT],
                              match.score.points[SIDE_LEFT]);
        bot.bot.random = match.players[SIDE_RIGHT].bot.random;
        if (played == RATING_MATCHES - 1) {
            tally_add(last, &match.tally);
        }
    }
    return rating.value;
}

RatingTrials rate_bots(int trials, Random *seeds, Sabotage *sabotage) {
    RatingTrials result = {0};
    int ordered = 0;
    for (int trial = 0; trial < trials; trial++) {
        int below = 0;
        bool in_order = true;
        for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
            const int rating =
                rating_of_bot(skill, random_next(seeds), sabotage, &result.last[skill]);
            result.mean[skill] += rating;
            in_order &= rating > below;
            below = rating;
        }
        ordered += in_order;
    }
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        result.mean[skill] /= trials;
    }
    result.percent_in_order = 100.0 * ordered / trials;
    return result;
}
