/* The computer covering one of two players at this machine, whose controller has gone. It runs in
 * the client and makes that seat's moves, so both seats stay on one clock. */
#pragma once

#include "client/session/local_paddle.h"
#include "server/ai/ai.h"

/* All zero is a seat that its player is playing. */
typedef struct Cover {
    bool active;
    Form form; /* of the player, so that the computer plays about as well */
    Eyes eyes;
    Ai ai;
} Cover;

/* The court on one tick of the paddle's clock. */
typedef Sight (*CoverView)(const void *context, Tick tick);

void cover_start(Cover *cover, Side side, uint64_t seed);

/* Takes the place of local_paddle_steer: plays the ticks up to `now`, and moves what is drawn. */
void cover_steer(Cover *cover, LocalPaddle *paddle, CoverView view, const void *context,
                 Micros now);
