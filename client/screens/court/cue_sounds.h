/* The sounds of a match, played in the frame that shows their cause. */
#pragma once

#include "client/platform/sound.h"
#include "client/session/render_state.h"

void play_cues(Sound *sound, const RenderState *render);
