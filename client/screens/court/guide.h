/* Play by ear: a pulsing tone that tells what the frame shows, and nothing that is yet to come.
 *
 *   pitch   high when the ball is above your paddle and low when below, more so the further it is
 *   chord   in place of the note, while your paddle is lined up with the ball
 *   pulse   quicker as the ball comes nearer to your end
 *
 * On a turned court, high is to the right, as on a piano. Nothing depends on stereo. */
#pragma once

#include "client/platform/sound.h"
#include "client/session/render_state.h"

/* Set `on` and `rightwards` before each frame. The rest starts as zero. */
typedef struct Guide {
    bool on;
    int rightwards; /* see SteeredPaddle */
    Micros pulsed_us;
} Guide;

/* Plays one frame of a match: its cues, and the guide if that is on and the player has a seat. */
void guide_play(Guide *guide, Sound *sound, const RenderState *render);

/* Three notes, which rise when the setting has been switched on and fall when off. */
void guide_announce(Sound *sound, bool on);

/* The direction along the court's y, -1 or 1, in which the notes rise. */
int guide_high_way(const Guide *guide);
