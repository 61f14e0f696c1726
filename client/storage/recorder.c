#include "client/storage/recorder.h"

#include "client/storage/replay_format.h"
#include "shared/os/async_task.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A stall or a sleeping laptop takes no longer than this in the replay. */
#define LONGEST_FRAME_US (SECOND / 4)

/* The data of the task that writes one replay. */
typedef struct Save {
    AsyncTask *earlier; /* the save before, for this one to wait for, so that the game never does */
    const char *folder;
    ReplayData data;
    char path[OS_PATH_SIZE];
    FileProblem problem; /* empty once it is saved */
    FileProblem failure; /* the latest one, of this save or an earlier one */
    int failures;        /* of this save and all earlier ones */
} Save;

typedef enum Activity { IDLE, RECORDING, GAVE_UP } Activity;

struct Recorder {
    Activity activity;
    ReplayData data;
    Micros frame_us;
    AsyncTask *save;     /* the latest */
    bool ended;          /* the latest match is over, so `save` or `failure` is about it */
    FileProblem failure; /* why it was never handed to a task */
    bool failure_taken;
    int save_failures_taken;
    char folder[];
};

/* NULL if there is no task. */
static const Save *wait_for_save(AsyncTask *task) {
    while (task != NULL && !async_task_wait(task, SECOND)) {
    }
    return async_task_result(task);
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

static void run_save(void *context) {
    Save *save = context;
    const Save *earlier = wait_for_save(save->earlier);
    if (earlier != NULL) {
        save->failure = earlier->failure;
        save->failures = earlier->failures;
    }
    async_task_drop(&save->earlier);
    size_t size = 0;
    uint8_t *bytes = replay_data_encode(&save->data, &size);
    if (bytes == NULL || !write_replay(save, bytes, size)) {
        file_problem(&save->problem, FILE_REPLAY_UNSAVED, save->folder);
        save->failure = save->problem;
        save->failures++;
    }
    free(bytes);
    replay_data_free(&save->data);
}

static bool start_save(Recorder *recorder) {
    Save save = {.earlier = recorder->save, .folder = recorder->folder, .data = recorder->data};
    save.data.info.ended_s = time(NULL);
    AsyncTask *task = async_task_start(run_save, &save, sizeof save);
    if (task != NULL) {
        recorder->save = task;
        recorder->data = (ReplayData){0};
    }
    return task != NULL;
}

Recorder *recorder_create(const char *folder) {
    const size_t size = strlen(folder) + 1;
    Recorder *recorder = calloc(1, sizeof *recorder + size);
    if (recorder != NULL) {
        memcpy(recorder->folder, folder, size);
    }
    return recorder;
}

void recorder_flush(Recorder *recorder) {
    wait_for_save(recorder->save);
}

void recorder_destroy(Recorder *recorder) {
    if (recorder != NULL) {
        recorder_flush(recorder);
        async_task_drop(&recorder->save);
        replay_data_free(&recorder->data);
        free(recorder);
    }
}

static void stop(Recorder *recorder) {
    replay_data_free(&recorder->data);
    recorder->activity = IDLE;
}

static void end_match(Recorder *recorder) {
    recorder->failure = (FileProblem){0};
    recorder->failure_taken = false;
    if (recorder->activity == GAVE_UP) {
        file_problem(&recorder->failure, FILE_REPLAY_TOO_LONG, recorder->folder);
    } else if (!start_save(recorder)) {
        errno = ENOMEM;
        file_problem(&recorder->failure, FILE_REPLAY_UNSAVED, recorder->folder);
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
    const bool in_match = render->phase != PHASE_CONNECTING && render->phase != PHASE_WAITING &&
                          render->room.phase != ROOM_WARM_UP;
    if (!in_match || begins_another_match(&recorder->data, render)) {
        stop(recorder);
    }
    if (!in_match || render->phase == PHASE_PAUSED || render->score.unscored) {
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

SaveState recorder_state(const Recorder *recorder, const char **path) {
    *path = "";
    if (!recorder->ended) {
        return SAVE_NONE;
    }
    if (recorder->failure.fault != FILE_FINE) {
        return SAVE_FAILED;
    }
    const Save *save = async_task_result(recorder->save);
    if (save == NULL) {
        return SAVE_BUSY;
    }
    const bool saved = save->problem.fault == FILE_FINE;
    *path = saved ? save->path : "";
    return saved ? SAVE_DONE : SAVE_FAILED;
}

bool recorder_take_failure(Recorder *recorder, FileProblem *problem) {
    const Save *save = async_task_result(recorder->save);
    if (recorder->failure.fault != FILE_FINE && !recorder->failure_taken) {
        recorder->failure_taken = true;
        *problem = recorder->failure;
        return true;
    }
    if (save != NULL && save->failures > recorder->save_failures_taken) {
        recorder->save_failures_taken = save->failures;
        *problem = save->failure;
        return true;
    }
    return false;
}
