/* A match as it was drawn: a track of integers for each drawn value. It holds what
 * happened and no inputs, so showing it takes none of the rules. */
#pragma once

#include "client/storage/replay.h"
#include "client/storage/track.h"

enum {
    REPLAY_TRACKS = 26,
    REPLAY_CUE_TRACK = REPLAY_TRACKS - 1,
    REPLAY_HOURS = 24,
    REPLAY_KEYS = 4000000, /* of all tracks together */
    REPLAY_COUNT_LIMIT = 1000000,
};

#define REPLAY_LENGTH_US (REPLAY_HOURS * 3600 * SECOND)

typedef struct TrackRange {
    int32_t low, high;
} TrackRange;

/* Starts as all zero. */
typedef struct ReplayData {
    ReplayInfo info;
    Track tracks[REPLAY_TRACKS];
    RenderState latest; /* while recording */
} ReplayData;

void replay_data_free(ReplayData *data);

/* The values that a track may hold. */
TrackRange replay_track_range(int track);

/* Adds a frame that was drawn `elapsed_us` after the one before. False when the replay is past
 * its limits or memory runs out, after which it is only fit to be freed. */
bool replay_data_add(ReplayData *data, const RenderState *render, Micros elapsed_us);

/* Has no cues: REPLAY_CUE_TRACK holds a key for each frame that had any. */
RenderState replay_data_state_at(const ReplayData *data, Micros time_us);
