#include "client/storage/recorder.h"

#include "client/storage/replay_format.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A stall or a sleeping laptop takes no longer than this in the replay. */
#define LONGEST_FRAME_US (SECOND / 4)

/* Belongs to its thread until its state is no longer busy. */
typedef struct Save {
    pthread_t thread;
    struct Save *earlier; /* for the thread to wait for, so that the game never has to */
    const char *folder;
    ReplayData data;
    char path[OS_PATH_SIZE];
    FileProblem problem;
    _Atomic SaveState state;
} Save;

typedef enum Activity { IDLE, RECORDING, GAVE_UP } Activity;

struct Recorder {
    Activity activity;
    ReplayData data;
    Micros frame_us;
    Save *save;
    bool ended;          /* the latest match is over, so `save` or `failure` is about it */
    const char *failure; /* why it was never handed to a thread */
    char folder[];
};

static void finish_save(Save *save) {
    if (save != NULL) {
        pthread_join(save->thread, NULL);
        free(save);
    }
}

/* The checksum in the name keeps apart two windows that end the same match in the same second. */
static bool write_replay(Save *save, const uint8_t *bytes, size_t size) {
    const time_t ended = (time_t)save->data.info.ended_s;
    struct tm parts = {0};
    char date[32] = "";
    gmtime_r(&ended, &parts);
    strftime(date, sizeof date, "%Y-%m-%dT%H%M%SZ", &parts);
    return file_path(save->path, "%s/%s-%08" PRIx32 REPLAY_EXTENSION, save->folder, date,
                     replay_data_checksum(bytes, size - sizeof(uint32_t))) &&
           file_write(save->path, bytes, size);
}

static void *run_save(void *context) {
    Save *save = context;
    finish_save(save->earlier);
    size_t size = 0;
    uint8_t *bytes = replay_data_encode(&save->data, &size);
    const bool saved = (bytes != NULL && write_replay(save, bytes, size)) ||
                       file_problem(&save->problem, "The replay was not saved: %s. Check %s.",
                                    strerror(errno), save->folder);
    free(bytes);
    replay_data_free(&save->data);
    save->state = saved ? SAVE_DONE : SAVE_FAILED;
    return NULL;
}

static bool start_save(Recorder *recorder) {
    Save *save = calloc(1, sizeof *save);
    if (save == NULL) {
        return false;
    }
    save->earlier = recorder->save;
    save->folder = recorder->folder;
    save->data = recorder->data;
    save->data.info.ended_s = time(NULL);
    save->state = SAVE_BUSY;
    if (pthread_create(&save->thread, NULL, run_save, save) != 0) {
        free(save);
        return false;
    }
    recorder->save = save;
    recorder->data = (ReplayData){0};
    return true;
}

Recorder *recorder_create(const char *folder) {
    const size_t size = strlen(folder) + 1;
    Recorder *recorder = calloc(1, sizeof *recorder + size);
    if (recorder != NULL) {
        memcpy(recorder->folder, folder, size);
    }
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    if (recorder != NULL) {
        finish_save(recorder->save);
        replay_data_free(&recorder->data);
        free(recorder);
    }
}

static void stop(Recorder *recorder) {
    replay_data_free(&recorder->data);
    recorder->activity = IDLE;
}

static void end_match(Recorder *recorder) {
    recorder->failure = NULL;
    if (recorder->activity == GAVE_UP) {
        recorder->failure = "The replay was not saved: the match was too long.";
    } else if (!start_save(recorder)) {
        recorder->failure = "The replay was not saved: memory ran out.";
    }
    recorder->ended = true;
    stop(recorder);
}

/* A countdown also resumes a match, and a screen that was cut off may have missed the one that
 * began the next. A single point can be taken back when a contact is overruled. */
static bool begins_another_match(const ReplayData *data, const RenderState *render) {
    const int points = render->score.points[SIDE_LEFT] + render->score.points[SIDE_RIGHT];
    const int before = data->info.score.points[SIDE_LEFT] + data->info.score.points[SIDE_RIGHT];
    return ((render->cues & CUE_MATCH_START) != 0 && points == 0) || points < before - 1;
}

void recorder_frame(Recorder *recorder, const RenderState *render) {
    const Micros elapsed_us = min64(render->time_us - recorder->frame_us, LONGEST_FRAME_US);
    recorder->frame_us = render->time_us;
    const bool in_match = render->phase != PHASE_CONNECTING && render->phase != PHASE_WAITING;
    if (!in_match || begins_another_match(&recorder->data, render)) {
        stop(recorder);
    }
    if (!in_match || render->phase == PHASE_PAUSED) {
        return;
    }
    if (recorder->activity == IDLE && render->phase != PHASE_OVER) {
        recorder->activity = RECORDING;
        recorder->ended = false;
    }
    if (recorder->activity == RECORDING && !replay_data_add(&recorder->data, render, elapsed_us)) {
        replay_data_free(&recorder->data);
        recorder->activity = GAVE_UP;
    }
    if (recorder->activity != IDLE && render->phase == PHASE_OVER) {
        end_match(recorder);
    }
}

SaveState recorder_state(const Recorder *recorder, const char **detail) {
    *detail = "";
    if (!recorder->ended) {
        return SAVE_NONE;
    }
    if (recorder->failure != NULL) {
        *detail = recorder->failure;
        return SAVE_FAILED;
    }
    const SaveState state = recorder->save->state;
    if (state != SAVE_BUSY) {
        *detail = state == SAVE_DONE ? recorder->save->path : recorder->save->problem.text;
    }
    return state;
}
