#include "client/storage/replay.h"

#include "client/storage/replay_format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A jump to a point lands this long before its serve. */
#define LEAD_IN_US (SECOND / 2)
/* Going back within this long of landing goes to the point before, as on a music player. */
#define GRACE_US (3 * SECOND / 2)

struct Replay {
    ReplayData data;
    Micros position_us;
    size_t next_cue;
    RenderState render;
};

static Replay *decode(const uint8_t *bytes, size_t size, const char *name, FileProblem *problem) {
    Replay *replay = calloc(1, sizeof *replay);
    const FileFault fault =
        replay == NULL ? FILE_UNREADABLE : replay_data_decode(bytes, size, &replay->data);
    if (fault != FILE_FINE) {
        errno = ENOMEM; /* the one cause that is not in the bytes */
        file_problem(problem, fault, name);
        replay_close(replay);
        return NULL;
    }
    return replay;
}

Replay *replay_decode(const uint8_t *bytes, size_t size, FileProblem *problem) {
    return decode(bytes, size, "", problem);
}

Replay *replay_open(const char *path, FileProblem *problem) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, REPLAY_BYTES + 1, &size);
    if (bytes == NULL) {
        file_problem(problem, FILE_UNREADABLE, path);
        return NULL;
    }
    Replay *replay = decode(bytes, size, path, problem);
    free(bytes);
    return replay;
}

void replay_close(Replay *replay) {
    if (replay != NULL) {
        replay_data_free(&replay->data);
        free(replay);
    }
}

const ReplayInfo *replay_info(const Replay *replay) {
    return &replay->data.info;
}

const RenderState *replay_advance(Replay *replay, Micros elapsed_us) {
    const Track *cues = &replay->data.tracks[REPLAY_CUE_TRACK];
    replay->position_us +=
        clamp64(elapsed_us, 0, replay->data.info.length_us - replay->position_us);
    replay->render = replay_data_state_at(&replay->data, replay->position_us);
    for (const size_t until = track_keys_until(cues, replay->position_us); replay->next_cue < until;
         replay->next_cue++) {
        replay->render.cues |= (unsigned)cues->keys[replay->next_cue].value;
    }
    return &replay->render;
}

void replay_seek(Replay *replay, Micros position_us) {
    replay->position_us = clamp64(position_us, 0, replay->data.info.length_us);
    replay->next_cue =
        track_keys_until(&replay->data.tracks[REPLAY_CUE_TRACK], replay->position_us);
}

void replay_seek_point(Replay *replay, bool forwards) {
    const Track *cues = &replay->data.tracks[REPLAY_CUE_TRACK];
    const Micros from_us = replay->position_us + LEAD_IN_US - (forwards ? 0 : GRACE_US);
    const ptrdiff_t step = forwards ? 1 : -1;
    ptrdiff_t at = (ptrdiff_t)track_keys_until(cues, from_us) - !forwards;
    for (; at >= 0 && at < (ptrdiff_t)cues->count; at += step) {
        if ((cues->keys[at].value & CUE_SERVE) != 0) {
            replay_seek(replay, (Micros)cues->keys[at].time * TRACK_STEP_US - LEAD_IN_US);
            return;
        }
    }
    replay_seek(replay, forwards ? NEVER : 0);
}

void replay_scorecard(const Replay *replay, Micros position_us, Scorecard *card) {
    const Track *cues = &replay->data.tracks[REPLAY_CUE_TRACK];
    const size_t count = track_keys_until(cues, position_us);
    *card = (Scorecard){0};
    for (size_t i = 0; i < count; i++) {
        const Keyframe key = cues->keys[i];
        RenderState render = replay_data_state_at(&replay->data, (Micros)key.time * TRACK_STEP_US);
        render.cues = (unsigned)key.value;
        scorecard_frame(card, &render);
    }
}

void replay_seek_best_rally(Replay *replay) {
    Scorecard card;
    replay_scorecard(replay, replay->data.info.length_us, &card);
    replay_seek(replay, card.best.serve_us - LEAD_IN_US);
}

Micros replay_position(const Replay *replay) {
    return replay->position_us;
}
