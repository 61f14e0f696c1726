/* One player's messages each way, in a match between two people on the `city` link. */
#pragma once

#include "tests/sim/world.h"

/* Each second, and without the bytes that the link adds to a message. */
typedef struct PlayerTraffic {
    double messages_up, bytes_up, messages_down, bytes_down;
} PlayerTraffic;

/* The bot's strokes, at the one speed that a key has. */
Steering steer_with_keys(Player *player, const RenderState *last);
/* The dearest hand there is: it never rests, and its speed differs in every frame. */
Steering steer_with_a_mouse(Player *player, const RenderState *last);

/* Both players have these options, apart from the link and skill. */
PlayerTraffic traffic_measure(PlayerOptions options, int seconds);
