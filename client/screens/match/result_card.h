/* The card that follows a match: the result, what it changed in the records, and what to do next.
 */
#pragma once

#include "client/screens/match/progress.h"

/* `ending` is the frame in which the match ended. True if the player chooses to leave. Esc is left
 * to the caller, which opens the match's menu. */
bool result_card(App *app, const RenderState *ending, const Progress *progress);
