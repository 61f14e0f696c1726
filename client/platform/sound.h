/* A small synthesiser. The device is opened for the first sound, and play goes on without one. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* One struck note: it starts at once and dies away. */
typedef struct Tone {
    float hz;
    float seconds;
    float gain; /* 0 to 1 */
    float delay_s;
    float slide;  /* octaves that it rises by over its length */
    float bright; /* 0 is a pure note, and 1 is nearly a square wave */
    float pan;    /* -1 is left, and 1 is right */
} Tone;

typedef struct Voice {
    Tone tone;
    float age_s; /* negative until its delay is over */
    float turn;  /* of the wave, 0 to 1 */
} Voice;

enum { SOUND_VOICES = 16 };

/* Starts as all zero, and must stay at one address. */
typedef struct Sound {
    float volume; /* 0 to 1 */
    bool tried;
    SDL_AudioDeviceID device;
    Voice voices[SOUND_VOICES];
} Sound;

void sound_play(Sound *sound, Tone tone);
/* Lets go of a device that was unplugged, and tries again once devices have changed. */
void sound_event(Sound *sound, const SDL_Event *event);
void sound_close(Sound *sound);
