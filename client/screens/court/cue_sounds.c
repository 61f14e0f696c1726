#include "client/screens/court/cue_sounds.h"

#include "client/screens/court/callout.h"
#include "shared/game/flight.h"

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

static void play_heartbeat(Sound *sound, float delay_s) {
    sound_play(sound, (Tone){98, 0.14F, 0.5F, delay_s, .slide = -0.6F, .bright = 0.35F});
    sound_play(sound, (Tone){87, 0.18F, 0.4F, delay_s + 0.2F, .slide = -0.6F, .bright = 0.35F});
}

static void play_ball(Sound *sound, const RenderState *render) {
    const float pan = 0.6F * (2 * render->ball_x * UNIT / COURT_WIDTH - 1);
    const int step = SDL_clamp(render->rally, 0, 15);
    const float force = fminf((float)render->pace / PACE_LIMIT, 1);
    if (render->cues & CUE_HIT) {
        sound_play(sound, (Tone){note_hz(step + 1), 0.16F, 0.5F, .bright = 0.8F, .pan = pan});
        sound_play(sound, (Tone){170 - 40 * force, 0.07F + 0.09F * force, 0.42F + 0.2F * force,
                                 .slide = -1.2F, .bright = 0.5F * force, .pan = pan});
    }
    if (render->cues & (CUE_HIT | CUE_MISS | CUE_COUNT) && at_match_point(render)) {
        play_heartbeat(sound, render->cues & CUE_MISS ? 0.6F : 0.2F);
    }
    if (render->cues & CUE_WALL) {
        sound_play(sound, (Tone){note_hz(step / 2), 0.07F, 0.35F, .bright = 0.3F, .pan = pan});
    }
    if (render->cues & CUE_MISS) {
        const bool lost = render->contact_side == render->own && !render->own_both;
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
}

void play_ending(Sound *sound, Ending ending) {
    const float after_s = 0.45F; /* the last point's own sound */
    if (ending == ENDING_WIN) {
        play_phrase(sound, (int[]){5, 7, 8, 10, 8, 10, -1}, after_s, 0.11F);
    } else if (ending == ENDING_LOSS) {
        play_phrase(sound, (int[]){7, 5, 4, -1}, after_s, 0.22F);
        sound_play(sound, (Tone){note_hz(0), 1.1F, 0.4F, after_s + 0.66F, -1, .bright = 0.9F});
    } else if (ending == ENDING_TRIUMPH) {
        play_phrase(sound, (int[]){8, 8, 8, 10, 12, 13, -1}, after_s, 0.12F);
        for (int i = 0; i < 4; i++) {
            static const int CHORD[] = {0, 8, 12, 15};
            sound_play(sound, (Tone){note_hz(CHORD[i]), 1.7F, 0.24F,
                                     after_s + 0.9F + 0.04F * (float)i, .bright = 0.6F});
        }
    } else {
        play_phrase(sound, (int[]){8, 7, 5, -1}, after_s, 0.14F);
    }
}

void play_new_best(Sound *sound) {
    play_phrase(sound, (int[]){13, 15, 17, -1}, 0.08F, 0.06F);
}
