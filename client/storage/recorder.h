/* Records the render states that a session draws, and saves each finished match as a replay. */
#pragma once

#include "client/session/render_state.h"
#include "client/storage/file.h"

/* Below the user's data folder. */
#define REPLAY_FOLDER_NAME "replays"

typedef enum SaveState { SAVE_NONE, SAVE_BUSY, SAVE_DONE, SAVE_FAILED } SaveState;

typedef struct Recorder Recorder;

/* `folder` is made when the first match ends. NULL when memory runs out. */
Recorder *recorder_create(const char *folder);
/* Waits for every save that is under way. */
void recorder_flush(Recorder *recorder);
/* Flushes first. An unfinished match is dropped. */
void recorder_destroy(Recorder *recorder);

/* Call with every frame. Never touches the disk: a thread saves the match once it is over. */
void recorder_frame(Recorder *recorder, const RenderState *render);

/* Of the latest match. `path` is empty unless it is saved, and lasts until the next frame. */
SaveState recorder_state(const Recorder *recorder, const char **path);
/* True once for a replay that was not saved, even if another match has begun since. */
bool recorder_take_failure(Recorder *recorder, FileProblem *problem);
