#include "client/platform/synth.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const float ATTACK_S = 0.002F; /* any faster clicks */

static bool voice_is_over(const Voice *voice) {
    return voice->age_s >= voice->tone.seconds;
}

static float voice_sample(Voice *voice) {
    const Tone *tone = &voice->tone;
    voice->age_s += 1.0F / SYNTH_RATE_HZ;
    if (voice->age_s <= 0) {
        return 0;
    }
    const float left = fmaxf(0, 1 - voice->age_s / tone->seconds);
    voice->phase =
        fmodf(voice->phase + tone->hz * exp2f(tone->slide * (1 - left)) / SYNTH_RATE_HZ, 1);
    const float angle = 2 * (float)M_PI * voice->phase;
    const float overtones = sinf(3 * angle) / 3 + sinf(5 * angle) / 5;
    const float loudness = tone->gain * fminf(1, voice->age_s / ATTACK_S) * left * left * left;
    return loudness * (sinf(angle) + tone->bright * left * overtones);
}

void synth_start(Synth *synth, Tone tone) {
    for (Voice *voice = synth->voices; voice < synth->voices + SYNTH_VOICES; voice++) {
        if (voice_is_over(voice)) {
            *voice = (Voice){.tone = tone, .age_s = -tone.delay_s};
            return;
        }
    }
}

void synth_mix(Synth *synth, float *samples, size_t count) {
    memset(samples, 0, count * sizeof *samples);
    for (Voice *voice = synth->voices; voice < synth->voices + SYNTH_VOICES; voice++) {
        for (size_t i = 0; i < count && !voice_is_over(voice); i += 2) {
            const float sample = voice_sample(voice) / 2;
            samples[i] += sample * (1 - voice->tone.pan);
            samples[i + 1] += sample * (1 + voice->tone.pan);
        }
    }
    for (size_t i = 0; i < count; i++) {
        samples[i] = fmaxf(-1, fminf(1, samples[i]));
    }
}
