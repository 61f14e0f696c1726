/* Somebody else's paddle. Its path is played back a little in the past, never guessed. */
#pragma once

#include "shared/protocol/message.h"

typedef struct FarPaddle {
    bool started;
    Path path;
    Stance stance;

    /* That seat's clock, as it reaches us: tick T usually arrives at origin_us + T ticks. */
    Micros origin_us, jitter_us;
    int samples, strays;

    double cursor; /* the tick being drawn */
    double y;      /* as drawn, in court units; off the path only while heading straight for it */
} FarPaddle;

/* The contact that the playback must not pass, and when the ball will be there. */
typedef struct Rendezvous {
    Tick contact;   /* INT64_MAX for none */
    Micros when_us; /* NEVER while the ball is not yet on its way */
} Rendezvous;

/* Takes over a paddle that is drawn at `y`, and whose ticks have reached about `tick`. */
void far_paddle_start(FarPaddle *paddle, Tick tick, double y);

void far_paddle_take(FarPaddle *paddle, const FarPath *news, Micros now);
void far_paddle_advance(FarPaddle *paddle, Rendezvous rendezvous, Micros from, Micros now);
bool far_paddle_has_reached(const FarPaddle *paddle, Tick contact);
