#include "client/platform/keeper.h"

#include "shared/os/os.h"

enum { ROUND_EVERY_MS = 33 };

/* Longer than any frame that is merely slow. */
static const Micros PATIENCE_US = 120 * MILLISECOND;

static int keep(void *context) {
    Keeper *keeper = context;
    while (SDL_SemWaitTimeout(keeper->stop, ROUND_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
        if (SDL_TryLockMutex(keeper->turn) == 0) {
            const Micros now = os_now_us();
            if (now - keeper->away_since_us > PATIENCE_US) {
                keeper->round(keeper->context, now, now - keeper->away_since_us);
            }
            SDL_UnlockMutex(keeper->turn);
        }
    }
    return 0;
}

bool keeper_start(Keeper *keeper, KeeperRound *round, void *context) {
    *keeper = (Keeper){round, context, .turn = SDL_CreateMutex(), .stop = SDL_CreateSemaphore(0)};
    if (keeper->turn != NULL && keeper->stop != NULL) {
        keeper_back(keeper);
        keeper->thread = SDL_CreateThread(keep, "keeper", keeper);
    }
    return keeper->thread != NULL;
}

void keeper_stop(Keeper *keeper) {
    if (keeper->thread != NULL) {
        SDL_SemPost(keeper->stop);
        SDL_WaitThread(keeper->thread, NULL);
        SDL_UnlockMutex(keeper->turn);
    }
    SDL_DestroySemaphore(keeper->stop);
    SDL_DestroyMutex(keeper->turn);
}

void keeper_away(Keeper *keeper) {
    keeper->away_since_us = os_now_us();
    SDL_UnlockMutex(keeper->turn);
}

void keeper_back(Keeper *keeper) {
    SDL_LockMutex(keeper->turn);
}
