/* Matches on the bare rules, with no lobby, session or link, between any two of the computer and
 * the bot. Quick enough for a hundred thousand rallies. */
#pragma once

#include "server/ai/ai.h"
#include "shared/game/score.h"
#include "tests/tools/habit_trace.h"
#include "tests/tools/tally.h"
#include "tests/tools/tell_trace.h"
#include "tests/tools/tricks.h"

/* Breaks the computer on purpose. It is called before every move, or every frame. */
typedef void Sabotage(Ai *computer);

/* For a Sabotage. The age of its view follows the traits. */
void play_with_traits(Ai *computer, Traits traits);
/* A Sabotage. Its rating may still move, but its play does not. */
void play_as_normal(Ai *computer);

typedef struct BarePlayer {
    bool is_bot;
    Bot bot;
    Steering steering;
    Ai ai;
    Sabotage *sabotage; /* or NULL */
    Eyes eyes;
    Paddle paddle;
    Form form;
} BarePlayer;

typedef struct BareMatch {
    BarePlayer players[2];
    Tick clock;
    Rules rules; /* change them with bare_set_rules */
    Score score;
    Side serve_to;
    Random serves;
    Tally tally;       /* of the left player, over every match so far */
    HabitTrace habits; /* likewise */
    TellTrace tells;   /* likewise */
} BareMatch;

BarePlayer bare_computer(Side side, Level level, uint64_t seed);
BarePlayer bare_bot(BotSkill skill, BotTrick trick, uint64_t seed);
BareMatch bare_match(BarePlayer left, BarePlayer right, uint64_t seed);
/* Before the first point. */
void bare_set_rules(BareMatch *match, Rules rules);

int bare_computer_move(BarePlayer *player, const Sight *now);

/* Plays one point, first starting a new match if the last one is over. Gives the winner. */
Side bare_play_point(BareMatch *match);
void bare_play_match(BareMatch *match);

/* The first level's record, over fresh matches of at least that many points in all. Any sabotage is
 * of that level. */
Tally bare_levels_play(Level level, Level rival, int points, uint64_t seed, Sabotage *sabotage);
