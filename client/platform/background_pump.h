/* Keeps a match alive while the window system holds the main thread, as Windows does for as long as
 * a window is dragged. The main thread says when it enters a call that may block; if it stays there
 * too long, a second thread steps the game. The two never run the game at once. */
#pragma once

#include "shared/base/micros.h"

#include <stdbool.h>

#include <SDL.h>

typedef void PumpStep(void *context, Micros now, Micros blocked_us);

/* Must stay at one address. */
typedef struct BackgroundPump {
    PumpStep *step;
    void *context;
    Micros blocked_since_us;
    SDL_mutex *lock;
    SDL_sem *stop;
    SDL_Thread *thread;
} BackgroundPump;

/* On failure, SDL_GetError has the cause. Stop the pump either way. */
bool background_pump_start(BackgroundPump *pump, PumpStep *step, void *context);
void background_pump_stop(BackgroundPump *pump);

/* The main thread holds the game's lock, except between these two calls. Between them it must leave
 * alone all that a step touches. */
void background_pump_unlock(BackgroundPump *pump);
void background_pump_lock(BackgroundPump *pump);
