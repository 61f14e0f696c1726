/* A saved match, played back as the RenderStates that were drawn. */
#pragma once

#include "client/storage/file.h"
#include "client/storage/scorecard.h"

#define REPLAY_EXTENSION ".pongreplay"

typedef struct ReplayInfo {
    int64_t ended_s; /* since 1970, UTC */
    Micros length_us;
    Name names[2];   /* empty for a seat that only the computer played */
    Level levels[2]; /* of the computer's own seat */
    Score score;     /* the final one */
    Side own;        /* whose screen this was; SIDE_NONE for a spectator's */
    bool own_both;   /* two players shared that screen */
    Rules rules;
} ReplayInfo;

typedef struct Replay Replay;

/* NULL, with a problem, if the file is missing, damaged or from a newer release. */
Replay *replay_open(const char *path, FileProblem *problem);
Replay *replay_decode(const uint8_t *bytes, size_t size, FileProblem *problem);
void replay_close(Replay *replay);

const ReplayInfo *replay_info(const Replay *replay);

/* Moves on by the frame's time multiplied by the speed, or by 0 when paused, and stops at the end,
 * in PHASE_OVER. The result has the cues that were passed, and lasts until the next call. Its
 * time_us is the position in the replay. */
const RenderState *replay_advance(Replay *replay, Micros elapsed_us);

/* Jumps without cues, and stays within the replay. */
void replay_seek(Replay *replay, Micros position_us);
/* Jumps to just before the next serve, or the one before this point's. */
void replay_seek_point(Replay *replay, bool forwards);
/* Jumps to just before the serve of the longest rally. */
void replay_seek_best_rally(Replay *replay);
Micros replay_position(const Replay *replay);

/* The match up to that position, with times that are positions too. */
void replay_scorecard(const Replay *replay, Micros position_us, Scorecard *card);
