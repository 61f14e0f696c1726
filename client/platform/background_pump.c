#include "client/platform/background_pump.h"

#include "shared/os/os.h"

enum { STEP_EVERY_MS = 33 };

/* Longer than any frame that is merely slow. */
static const Micros TIMEOUT_US = 120 * MILLISECOND;

static int run_pump(void *context) {
    BackgroundPump *pump = context;
    while (SDL_SemWaitTimeout(pump->stop, STEP_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
        if (SDL_TryLockMutex(pump->lock) == 0) {
            const Micros now = os_now_us();
            if (now - pump->blocked_since_us > TIMEOUT_US) {
                pump->step(pump->context, now, now - pump->blocked_since_us);
            }
            SDL_UnlockMutex(pump->lock);
        }
    }
    return 0;
}

bool background_pump_start(BackgroundPump *pump, PumpStep *step, void *context) {
    *pump =
        (BackgroundPump){step, context, .lock = SDL_CreateMutex(), .stop = SDL_CreateSemaphore(0)};
    if (pump->lock != NULL && pump->stop != NULL) {
        background_pump_lock(pump);
        pump->thread = SDL_CreateThread(run_pump, "pump", pump);
    }
    return pump->thread != NULL;
}

void background_pump_stop(BackgroundPump *pump) {
    if (pump->thread != NULL) {
        SDL_SemPost(pump->stop);
        SDL_WaitThread(pump->thread, NULL);
        SDL_UnlockMutex(pump->lock);
    }
    SDL_DestroySemaphore(pump->stop);
    SDL_DestroyMutex(pump->lock);
}

void background_pump_unlock(BackgroundPump *pump) {
    pump->blocked_since_us = os_now_us();
    SDL_UnlockMutex(pump->lock);
}

void background_pump_lock(BackgroundPump *pump) {
    SDL_LockMutex(pump->lock);
}
