/* Choosing a return, and disguising it. A shot is an offset: how far below the paddle's centre the
 * ball is taken. */
#pragma once

#include "server/ai/ai.h"

/* The return that lands furthest from where the player will be, give or take a whim. */
float shot_choose(Ai *ai, Forecast ball);

/* The half of the court in which that return will land. TELL_NONE if it might be either, or if
 * the contact is too near for a tell to be of use. */
Tell shot_tell(const Ai *ai, Forecast ball, float offset);

/* Where to stand until it commits to `real`. As often as its level deceives, that is for a shot
 * which promises the other end of the court, yet is only a short stroke away. */
float shot_disguise(Ai *ai, Forecast ball, float real);
