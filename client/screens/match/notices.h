/* What the player is told about a match, in words. An empty text means that there is nothing. */
#pragma once

#include "client/screens/ui/notice.h"
#include "client/session/render_state.h"

/* A scored match has started and has no result yet. */
bool match_is_under_way(const RenderState *render);

/* These last as long as their cause. `lost_s` is for how long the connection has been lost, and
 * `points_to_menu` adds what the menu can do about an absent opponent. */
Notice link_notice(const Language *language, const RenderState *render, float lost_s,
                   bool points_to_menu);
Notice seat_notice(const Language *language, const RenderState *render);
/* For someone who is offered a seat. */
Notice turn_notice(const Language *language, const RenderState *render);
/* For someone who is on another screen while the room waits for their answer. */
Notice call_notice(const Language *language, const RenderState *render);
/* How many the player may still call, in a match that has them. */
Notice time_outs_notice(const Language *language, const RenderState *render);
/* What the server's operator has said to everyone. */
Notice announcement_notice(const Language *language, const RenderState *render);
/* For two at one machine. */
Notice cover_notice(const Language *language, const RenderState *render);
/* What has just happened, which is worth a few seconds. */
Notice news_notice(const Language *language, const RenderState *before, const RenderState *render);
