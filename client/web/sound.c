/* Each tone is made whole and handed to the browser, which plays it on a thread of its own. A
 * stream would be mixed on the game's thread, and crackle whenever a frame was slow. */
#include "client/platform/sound.h"

#include "client/web/browser.h"

#include <stdlib.h>

void sound_play(Sound *sound, Tone tone) {
    if (sound->volume <= 0 || !browser_sound_is_ready()) {
        return;
    }
    const float delay_s = tone.delay_s;
    tone.delay_s = 0;
    tone.gain *= sound_loudness(sound);
    const size_t count = 2 * (size_t)(tone.seconds * SYNTH_RATE_HZ + 1);
    float *samples = malloc(count * sizeof *samples);
    if (samples != NULL) {
        Synth synth = {0};
        synth_start(&synth, tone);
        synth_mix(&synth, samples, count);
        browser_sound_play(samples, count, SYNTH_RATE_HZ, delay_s);
    }
    free(samples);
}

void sound_close(Sound *sound) {
    (void)sound;
}
