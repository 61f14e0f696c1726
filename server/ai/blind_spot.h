/* A rival's blind spot: the one kind of ball that it misreads far more than others. It is judged
 * from what the rival has seen, and the rival still corrects its misreading as the ball nears. */
#pragma once

#include "server/ai/ai.h"

/* Call when the ball has just been seen to turn. */
bool ball_is_in_blind_spot(const Ai *ai);
