#include "client/screens/court/cue_sounds.h"

#include <math.h>

/* The notes of a major pentatonic scale, from the A below middle C, so that any two agree. */
static float note_hz(int step) {
    static const int SEMITONES[] = {0, 2, 4, 7, 9};
    const int semitones = 12 * (step / 5) + SEMITONES[step % 5];
    return 220 * exp2f((float)semitones / 12);
}

/* `steps` ends with a negative one. The last note rings on. */
static void play_phrase(Sound *sound, const int *steps, float delay_s, float beat_s) {
    for (int i = 0; steps[i] >= 0; i++) {
        sound_play(sound, (Tone){note_hz(steps[i]), steps[i + 1] < 0 ? 0.6F : 0.22F, 0.36F,
                                 .delay_s = delay_s + beat_s * (float)i, .bright = 0.5F});
    }
}

static void play_ball(Sound *sound, const RenderState *render) {
    const float pan = 0.6F * (2 * render->ball_x * UNIT / COURT_WIDTH - 1);
    const int step = SDL_clamp(render->rally, 0, 15);
    if (render->cues & CUE_HIT) {
        sound_play(sound, (Tone){note_hz(step + 1), 0.16F, 0.55F, .bright = 0.8F, .pan = pan});
        sound_play(sound, (Tone){170, 0.06F, 0.4F, .slide = -1, .pan = pan});
    }
    if (render->cues & CUE_WALL) {
        sound_play(sound, (Tone){note_hz(step / 2), 0.07F, 0.35F, .bright = 0.3F, .pan = pan});
    }
    if (render->cues & CUE_MISS) {
        const bool lost = render->contact_side == render->own;
        sound_play(sound, (Tone){150, 0.35F, 0.55F, .slide = -1.4F, .bright = 1, .pan = pan});
        play_phrase(sound, lost ? (int[]){2, 0, -1} : (int[]){8, 10, -1}, 0.05F, 0.09F);
    }
}

void play_cues(Sound *sound, const RenderState *render) {
    const unsigned cues = render->cues;
    play_ball(sound, render);
    if (cues & CUE_COUNT) {
        sound_play(sound, (Tone){note_hz(5), 0.16F, 0.4F, .bright = 0.4F});
    }
    if (cues & CUE_SERVE) {
        sound_play(sound, (Tone){note_hz(10), 0.2F, 0.3F, .bright = 0.4F});
    }
    if (cues & CUE_ATTACK) {
        sound_play(sound, (Tone){520, 0.16F, 0.3F, .slide = 1.2F, .bright = 1});
    }
    if (cues & CUE_OVERRULED) {
        sound_play(sound, (Tone){110, 0.4F, 0.4F, .bright = 1});
        sound_play(sound, (Tone){117, 0.4F, 0.4F, .bright = 1});
    }
    if (cues & CUE_ARRIVAL) {
        play_phrase(sound, (int[]){10, 12, 13, 15, -1}, 0, 0.1F);
    }
    if (cues & CUE_MATCH_OVER) {
        const bool lost = render->own != SIDE_NONE && render->winner != render->own;
        play_phrase(sound, lost ? (int[]){7, 5, 4, 2, -1} : (int[]){5, 7, 8, 10, 8, 10, -1}, 0.45F,
                    lost ? 0.18F : 0.11F);
    }
}
