/* What a player is told of the room's cup. Each is empty when it has nothing to say. */
#pragma once

#include "client/screens/ui/notice.h"
#include "client/session/render_state.h"

static inline bool in_cup(const RenderState *render) {
    return render->room.cup.stage != CUP_NONE;
}

/* This player's place in the standings. */
Text cup_place_text(const Language *language, const CupView *cup);
/* The stage, its clock and this player's place, on one line. */
Text cup_summary_text(const Language *language, const CupView *cup);
/* Whom this player meets next, or why nobody. */
Notice cup_next_notice(const Language *language, const RenderState *render);
/* For COUNTDOWN_MATCH and COUNTDOWN_OVERTIME. The first is left to the footer until it is low. */
Notice cup_match_clock_notice(const Language *language, const RenderState *render);
/* For the foot of the court. With `brief`, the match's clock stands alone. */
Notice cup_footer_notice(const Language *language, const RenderState *render, bool brief);
