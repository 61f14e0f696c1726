#include "client/platform/background_pump.h"

#include "shared/os/os.h"

enum { ROUND_EVERY_MS = 33 };

/* Longer than any frame that is merely slow. */
static const Micros TIMEOUT_US = 120 * MILLISECOND;

static int keep(void *context) {
    BackgroundPump *pump = context;
    while (SDL_SemWaitTimeout(pump->stop, ROUND_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
        if (SDL_TryLockMutex(pump->turn) == 0) {
            const Micros now = os_now_us();
            if (now - pump->away_since_us > TIMEOUT_US) {
                pump->round(pump->context, now, now - pump->away_since_us);
            }
            SDL_UnlockMutex(pump->turn);
        }
    }
    return 0;
}

bool background_pump_start(BackgroundPump *pump, PumpStep *round, void *context) {
    *pump =
        (BackgroundPump){round, context, .turn = SDL_CreateMutex(), .stop = SDL_CreateSemaphore(0)};
    if (pump->turn != NULL && pump->stop != NULL) {
        background_pump_hand_back(pump);
        pump->thread = SDL_CreateThread(keep, "keeper", pump);
    }
    return pump->thread != NULL;
}

void background_pump_stop(BackgroundPump *pump) {
    if (pump->thread != NULL) {
        SDL_SemPost(pump->stop);
        SDL_WaitThread(pump->thread, NULL);
        SDL_UnlockMutex(pump->turn);
    }
    SDL_DestroySemaphore(pump->stop);
    SDL_DestroyMutex(pump->turn);
}

void background_pump_take_over(BackgroundPump *pump) {
    pump->away_since_us = os_now_us();
    SDL_UnlockMutex(pump->turn);
}

void background_pump_hand_back(BackgroundPump *pump) {
    SDL_LockMutex(pump->turn);
}
