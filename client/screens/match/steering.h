/* Reads the controls of one player, or of two at this machine, and runs the visit's frame with
 * their steering. */
#pragma once

#include "client/screens/app.h"

/* `sources` is read only for two players. A side that has claimed nothing gets a free pair of keys.
 */
void steering_begin(App *app, bool two_players, const Source sources[2]);
/* While the computer covers for an unplugged controller, any free control can take that seat. */
void steering_take_claim(App *app);
/* Runs the visit's frame. The pointers steer only `on_court`, and nothing does unless `on_top`. */
void steering_frame(App *app, bool on_top, bool on_court, Micros now);
/* One player's steering of their own paddle in that frame, for a court that is not a visit's. */
Steering steering_read(App *app, const RenderState *render, bool on_court, Micros now);
/* See SteeredPaddle. */
int steering_rightwards(const Canvas *canvas);
