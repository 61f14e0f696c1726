/* A player who cannot see. It is given only the game's sound, mixed down to one speaker, and knows
 * what the lesson teaches. It leans a stick, and reckons where its paddle is from how it leaned. */
#pragma once

#include "client/session/session.h"

enum {
    LISTENER_HZ = 60,           /* calls a second */
    LISTENER_REACTION_MS = 250, /* from a sound to the first movement that it can affect */
    EAR_RATE_HZ = 6000,
    EAR_MEMORY = EAR_RATE_HZ, /* samples */
    HEARD_LIMIT = 8,
};

typedef struct Heard {
    double at_s;
    double ball_y;
} Heard;

/* Starts as all zero. */
typedef struct Listener {
    float samples[EAR_MEMORY];   /* a ring */
    float paddle_ys[EAR_MEMORY]; /* where it believed its paddle to be at each of them */
    long written, attended;
    double loudness, low_loudness;
    double paddle_offset;     /* from the middle of the court */
    Heard heard[HEARD_LIMIT]; /* of the ball's present line, oldest first */
    int heard_count;
    double hit_s, crossing_s; /* the last hit, and the time from the one before it */
} Listener;

/* Takes the next 1/LISTENER_HZ s of sound, as synth_mix writes it. */
Steering listener_steer(Listener *listener, const float *stereo);
