/* pong-bot's players: each has a connection of its own, and 60 frames a second. */
#pragma once

#include "client/bot/player.h"
#include "client/session/trace.h"

typedef struct SwarmOptions {
    ConnectionOptions connection;
    int players;
    BotPlayerOptions player;
    uint64_t seed;
    Micros length_us;        /* 0 for no end */
    int matches;             /* after which each player leaves; 0 for no end */
    Trace *trace;            /* of the first player */
    const char *seat_folder; /* may be NULL; where the first player notes and looks for its seat */
    void (*each_frame)(void *context); /* may be NULL; after the first player's, once it is in */
    void *context;
} SwarmOptions;

typedef struct SwarmResult {
    Totals totals;
    int joined, dropped, failed;
    int64_t frames, skipped_frames; /* the second is above 0 when this process cannot keep up */
    int64_t missed_frames;          /* that a brain was not shown, as it was still thinking */
    Text problem;                   /* of the first player that failed */
} SwarmResult;

/* Prints the invite of each room that it creates. The first player goes ahead, and the rest follow
 * once it is in. Returns early if every player has failed. */
SwarmResult swarm_run(const SwarmOptions *options);
