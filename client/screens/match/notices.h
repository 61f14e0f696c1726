/* What the player is told about a match, in words. An empty text means that there is nothing. */
#pragma once

#include "client/online/hosting.h"
#include "client/screens/ui/notice.h"
#include "client/session/render_state.h"

/* A scored match has started and has no result yet. */
bool match_is_under_way(const RenderState *render);

/* These last as long as their cause. `menu` names what opens the menu, or is empty. */
Notice link_notice(const RenderState *render, const char *menu);
Notice seat_notice(const RenderState *render);
/* For someone who is offered a seat. */
Notice turn_notice(const RenderState *render);
/* What the server's operator has said to everyone. */
Notice announcement_notice(const RenderState *render);
/* For two at one machine. */
Notice cover_notice(const RenderState *render);
/* What has just happened, which is worth a few seconds. */
Notice news_notice(const RenderState *before, const RenderState *render);
/* Who can use an invite, and what the router did about it. */
Notice reach_notice(const HostingInvite *offer, bool hosting, bool asked_router);
