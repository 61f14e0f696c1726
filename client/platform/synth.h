/* A small synthesiser, which turns tones into stereo samples. */
#pragma once

#include <stddef.h>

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
    float phase; /* of the wave, 0 to 1 */
} Voice;

enum { SYNTH_RATE_HZ = 48000, SYNTH_VOICES = 16 };

/* Starts as all zero. */
typedef struct Synth {
    Voice voices[SYNTH_VOICES];
} Synth;

/* Dropped if every voice is busy. */
void synth_start(Synth *synth, Tone tone);
/* Writes the next `count` samples, left and right in turn. */
void synth_mix(Synth *synth, float *samples, size_t count);
