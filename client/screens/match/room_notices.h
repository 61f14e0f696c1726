/* What the player is told about the room around a match. An empty text means that there is nothing.
 */
#pragma once

#include "client/screens/ui/notice.h"
#include "client/session/render_state.h"

/* What happens when that seat's countdown runs out or, for SIDE_NONE, the court's own. */
Notice countdown_notice(const Language *language, const RenderState *render, Side side);
/* What happened to this player while they were not looking. */
Notice missed_notice(const Language *language, const RoomView *room);
/* A match of theirs that ended without them. */
Notice missed_result_notice(const Language *language, const PlayerResult *told);
/* Someone came or went. A phrase gives nothing here. */
Notice room_news_notice(const Language *language, const RoomView *room, const RoomNews *news);
/* For a guest who waits for whoever invited them. */
Notice owner_notice(const Language *language, const RoomView *room);
