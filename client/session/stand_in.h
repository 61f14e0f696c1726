/* The computer standing in for one of two players at this machine, whose controller has gone. It
 * runs in the client and makes that seat's moves, so both seats stay on one clock. */
#pragma once

#include "client/session/local_paddle.h"
#include "server/ai/ai.h"

/* All zero is a seat that its player is playing. */
typedef struct StandIn {
    bool active;
    Form form; /* of the player, so that the computer plays about as well */
    Eyes eyes;
    Ai ai;
} StandIn;

/* The court on one tick of the paddle's clock. */
typedef Sight (*StandInView)(const void *context, Tick tick);

void stand_in_start(StandIn *stand_in, Side side, uint64_t seed);

/* Takes the place of local_paddle_steer: plays the ticks up to `now`, and moves what is drawn. */
void stand_in_steer(StandIn *stand_in, LocalPaddle *paddle, StandInView view, const void *context,
                    Micros now);
