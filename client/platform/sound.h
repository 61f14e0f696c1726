/* Plays tones. The sound device may be missing, hang, or come and go, so every call on it is made
 * by a thread of its own, and the game only ever adds to a lock-free queue. The page has its
 * own way, in client/web/sound.c. */
#pragma once

#include "client/platform/synth.h"
#include "shared/os/async_task.h"

#include <SDL.h>
#include <stdatomic.h>

enum { SOUND_QUEUE_SIZE = 64 };

typedef struct QueuedTone {
    Tone tone;
    Micros queued_us;
} QueuedTone;

/* A ring buffer with one writer, the game, and one reader. */
typedef struct ToneQueue {
    QueuedTone tones[SOUND_QUEUE_SIZE];
    atomic_uint written, read;
} ToneQueue;

/* Starts as all zero. The thread starts with the first tone that can be heard. */
typedef struct Sound {
    float volume; /* 0 to 1 */
    AsyncTask *task;
    ToneQueue *queue; /* inside the task's data */
} Sound;

/* What a tone's gain is multiplied by. The square is nearer to how loudness is heard. */
static inline float sound_loudness(const Sound *sound) {
    return sound->volume * sound->volume;
}

/* Never waits. A tone that the device cannot play promptly is dropped. */
void sound_play(Sound *sound, Tone tone);
/* Waits a moment for the device to close, and abandons one that hangs. */
void sound_close(Sound *sound);
