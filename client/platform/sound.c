#include "client/platform/sound.h"

#include <math.h>

enum { SAMPLE_RATE = 48000, BUFFER_SAMPLES = 512 /* 11 ms, less than a frame */ };

static const float ATTACK_S = 0.002F; /* any faster clicks */

static bool voice_is_over(const Voice *voice) {
    return voice->age_s >= voice->tone.seconds;
}

static float voice_sample(Voice *voice) {
    const Tone *tone = &voice->tone;
    voice->age_s += 1.0F / SAMPLE_RATE;
    if (voice->age_s <= 0) {
        return 0;
    }
    const float left = fmaxf(0, 1 - voice->age_s / tone->seconds);
    voice->turn = fmodf(voice->turn + tone->hz * exp2f(tone->slide * (1 - left)) / SAMPLE_RATE, 1);
    const float angle = 2 * (float)M_PI * voice->turn;
    const float overtones = sinf(3 * angle) / 3 + sinf(5 * angle) / 5;
    const float loudness = tone->gain * fminf(1, voice->age_s / ATTACK_S) * left * left * left;
    return loudness * (sinf(angle) + tone->bright * left * overtones);
}

static void mix(void *context, Uint8 *stream, int size) {
    Sound *sound = context;
    float *samples = (float *)stream;
    const size_t count = (size_t)size / sizeof *samples;
    SDL_memset(stream, 0, (size_t)size);
    for (Voice *voice = sound->voices; voice < sound->voices + SOUND_VOICES; voice++) {
        for (size_t i = 0; i < count && !voice_is_over(voice); i += 2) {
            const float sample = voice_sample(voice) / 2;
            samples[i] += sample * (1 - voice->tone.pan);
            samples[i + 1] += sample * (1 + voice->tone.pan);
        }
    }
    for (size_t i = 0; i < count; i++) {
        samples[i] = SDL_clamp(samples[i], -1.0F, 1.0F);
    }
}

static void open_device(Sound *sound) {
    const SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = BUFFER_SAMPLES,
                                  .callback = mix,
                                  .userdata = sound};
    sound->tried = true;
    if (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        /* The devices that were there from the start are not news. */
        SDL_FlushEvent(SDL_AUDIODEVICEADDED);
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(sound->device, 0);
    }
}

void sound_play(Sound *sound, Tone tone) {
    if (sound->volume > 0 && !sound->tried) {
        open_device(sound);
    }
    if (sound->volume <= 0 || sound->device == 0) {
        return;
    }
    tone.gain *= sound->volume * sound->volume; /* nearer to how loudness is heard */
    SDL_LockAudioDevice(sound->device);
    for (Voice *voice = sound->voices; voice < sound->voices + SOUND_VOICES; voice++) {
        if (voice_is_over(voice)) {
            *voice = (Voice){.tone = tone, .age_s = -tone.delay_s};
            break;
        }
    }
    SDL_UnlockAudioDevice(sound->device);
}

void sound_event(Sound *sound, const SDL_Event *event) {
    const bool lost =
        event->type == SDL_AUDIODEVICEREMOVED && event->adevice.which == sound->device;
    const bool offered = event->type == SDL_AUDIODEVICEADDED && sound->device == 0;
    if (lost || offered) {
        sound_close(sound);
    }
}

void sound_close(Sound *sound) {
    if (sound->device != 0) {
        SDL_CloseAudioDevice(sound->device);
    }
    *sound = (Sound){.volume = sound->volume};
}
