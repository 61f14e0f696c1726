/* The ladder's rivals. Each is a row of traits for the same states that play the levels. */
#pragma once

#include "server/ai/traits.h"

/* Both take a level from LEVEL_FIRST_RIVAL to LEVEL_LAST_RIVAL. */
Traits rival_traits(Level level);
/* The rating of the players who win half of their points against it. */
int rival_rating(Level level);
