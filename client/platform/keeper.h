/* Keeps a match alive while the window system holds the main thread, as Windows does for as long as
 * a window is dragged. The main thread says when it enters a call that may block; if it stays there
 * too long, a second thread does its rounds. The two never run the game at once. */
#pragma once

#include "shared/game/court.h"

#include <SDL.h>

typedef void KeeperRound(void *context, Micros now, Micros away_us);

/* Must stay at one address. */
typedef struct Keeper {
    KeeperRound *round;
    void *context;
    Micros away_since_us;
    SDL_mutex *turn;
    SDL_sem *stop;
    SDL_Thread *thread;
} Keeper;

/* On failure, SDL_GetError has the cause. Stop the keeper either way. */
bool keeper_start(Keeper *keeper, KeeperRound *round, void *context);
void keeper_stop(Keeper *keeper);

/* Between these, the main thread must leave alone all that a round touches. */
void keeper_away(Keeper *keeper);
void keeper_back(Keeper *keeper);
