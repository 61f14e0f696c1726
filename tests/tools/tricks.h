/* One-track ways for the bot to play, with its own eye and hand. */
#pragma once

#include "client/bot/bot.h"

/* The levels should punish the first few. The last eight follow the hints about the rivals, in the
 * ladder's order. */
typedef enum BotTrick {
    BOT_NO_TRICK,
    BOT_STANDS_STILL,
    BOT_SAME_EDGE,
    BOT_STEEPEST,
    BOT_MIRRORS,
    BOT_TRUSTS_PADDLE, /* keeps reading the remote paddle, and goes wherever that suggests */
    BOT_READS_TELL,    /* acts on the words under a rival's score */
    BOT_AIMS_AWAY,
    BOT_ANGLES,
    BOT_AIMS_LOW,
    BOT_PLAYS_FLAT,
    BOT_BANKS,
    BOT_ALTERNATES,
    BOT_DISTRUSTS_PADDLE,
    BOT_FEINTS,
    BOT_TRICK_COUNT
} BotTrick;

/* Replaces the tactics that the trick concerns, and leaves the others. */
void teach_trick(Bot *bot, BotTrick trick);
/* The trick that follows the hint about that rival. */
BotTrick hint_trick(int rung);
