/* The card that follows a match: the result, and the choice of a rematch. */
#pragma once

#include "client/screens/app.h"

/* `ending` is the frame in which the match ended. True if the player chooses to leave. Esc is left
 * to the caller, which opens the match's menu. */
bool result_card(App *app, const RenderState *ending);
