/* A finished match as the server tells it. What this screen saw may be incomplete, as after a
 * reload, and the seats may have changed hands since. */
#pragma once

#include "client/storage/scorecard.h"

/* Corrects the frame in which the match ended, and its scorecard. A result whose id is 0 has not
 * arrived yet, and changes nothing. */
void apply_told_result(const MatchResult *result, RenderState *ending, Scorecard *card);
