/* A bot against the computer, through the real lobby, match and session in virtual time. */
#pragma once

#include "tests/sim/world.h"
#include "tests/tools/bare_match.h"

typedef enum Technique {
    TECHNIQUE_NONE,
    TECHNIQUE_ATTACK,
    TECHNIQUE_READING,
    TECHNIQUE_DECEPTION
} Technique;

typedef struct Duel {
    Level level;
    Technique without; /* switched off, at a fixed level */
    BotSkill skill;
    BotTrick trick;
    const char *link;    /* NULL for "lan" */
    double frames_per_s; /* 0 for 60 */
    int warm_up_matches; /* that each visit begins with, and that do not count */
    int matches;         /* that count in each visit; 0 for 1 */
    /* If set, the bot first plays this many points against its equal, whose link then fails. Only
     * the stand-in's play counts. */
    int stand_in_after;
    int points; /* to play for, at the least, over as many visits as that takes */
    uint64_t seed;
    Sabotage *sabotage;                                         /* or NULL */
    Steering (*steer)(Player *player, const RenderState *last); /* NULL for the bot */
} Duel;

/* All are taken from the bot's screen. */
typedef struct DuelResult {
    Tally computer, bot;
    TellTrace tells;
} DuelResult;

DuelResult duel_run(Duel duel);
