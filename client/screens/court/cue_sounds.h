/* The sounds of a match, made from the synthesiser's notes. */
#pragma once

#include "client/screens/court/ending.h"

/* For a frame's cues, except the end of the match. */
void play_cues(Sound *sound, const RenderState *render);
void play_ending(Sound *sound, Ending ending);
void play_new_best(Sound *sound);
