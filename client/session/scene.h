/* Takes snapshots into the Scene, and moves it on in time. */
#pragma once

#include "client/session/scene_state.h"

/* All zero is a scene that waits for its first snapshot, which must have a roster. Returns
 * true if play was cut short, which also ends any pause. */
bool scene_take(Scene *scene, const Snapshot *snapshot, Micros arrived_us);
/* `second` steers the right paddle of two players at this machine. */
void scene_advance(Scene *scene, Steering steering, Steering second, Micros by_us);
void scene_stand_in(Scene *scene, Side side, bool wanted);
