/* Predicts when the verdict on an outgoing flight will be here, which sets that ball's pace. */
#pragma once

#include "client/session/scene_state.h"

/* When the ball should reach the remote paddle, so that the verdict is there just before it. */
Micros forecast_remote_contact_us(const Scene *scene);
/* When the server's verdict on the player's own contact at `contact_us` should arrive. */
Micros forecast_own_verdict_us(const Scene *scene, Micros contact_us);
