/* A match between two `ace` bots in virtual time, recorded on one of their screens. */
#pragma once

#include "client/storage/recorder.h"

typedef struct Recording {
    Recorder *recorder;
    int points;
    double frames_per_s;
    /* Gives each frame, up to the result, to the recorder. It may time that, or change the frame.
     */
    void (*record)(struct Recording *recording, const RenderState *render);
    void *context;
    bool over;
} Recording;

/* Plays the match, and waits for its file. Gives the path, which lasts as long as the recorder. */
const char *recording_make(Recording *recording);
