/* The server of a game on this machine alone. It has no socket and no thread: its one client dials
 * it in memory, and steps it from the frame loop. */
#pragma once

#include "shared/game/score.h"
#include "shared/net/transport.h"

typedef struct LocalGame LocalGame;

/* The same seed gives the same serves and the same computer; 0 picks one. NULL when memory runs
 * out. */
LocalGame *local_game_start(uint64_t seed, SeriesScore first_score);
/* NULL is harmless. */
void local_game_stop(LocalGame *game);

TransportDialler local_game_dialler(const LocalGame *game);
/* Call before the client's frame and after it, so that no message waits for the next. NULL is
 * harmless. */
void local_game_step(LocalGame *game, Micros now);
