/* One of pong-bot's players: a connection, the bot or the brain that plays on it, and its replays.
 */
#pragma once

#include "client/bot/bot.h"
#include "client/bot/brain.h"
#include "client/bot/totals.h"
#include "client/language/language.h"
#include "client/online/connection.h"
#include "client/storage/recorder.h"

#include <signal.h>

typedef struct BotPlayerOptions {
    BotSkill skill;
    const char *const *brain;          /* a program and its arguments; NULL for the bot */
    bool fast;                         /* frames are in virtual time, so each waits for the brain */
    const char *replay_folder;         /* may be NULL */
    const volatile sig_atomic_t *stop; /* ends the run once it is set */
} BotPlayerOptions;

/* Starts as all zero. */
typedef struct BotPlayer {
    const BotPlayerOptions *options;
    Connection *connection; /* NULL before its turn to dial, and after its owner has closed it */
    bool joined;
    Bot bot;
    Brain *brain;
    Recorder *recorder;
    Steering steering;
    Onlooker seen;
    Micros prompted_us;
    int matches; /* played to their end */
    int64_t missed_frames;
    bool failed; /* for good, and `problem` says why */
    Text problem;
} BotPlayer;

/* False if it has failed, and then it has no connection. It keeps the pointer to `options`. */
bool bot_player_open(BotPlayer *player, const BotPlayerOptions *options,
                     const ConnectionOptions *connection, uint64_t seed);
/* Plays one frame, and adds it to the totals. */
const RenderState *bot_player_frame(BotPlayer *player, Micros now, Totals *totals);
/* Waits for the brain to end and the replays to be saved. False if the player fails only now. */
bool bot_player_finish(BotPlayer *player);
