/* Gives frames evenly spaced times. The program wakes a little unevenly, but the display shows its
 * frames evenly, so a ball placed by the waking time would tremble. */
#pragma once

#include "shared/base/micros.h"

#include <stdbool.h>

typedef struct Pacer {
    Micros frame_us; /* the latest frame's time */
    int hz;
    bool vsync;
} Pacer;

/* Sleep until then, also with vsync: a driver may claim it and never wait. */
Micros pacer_due_us(const Pacer *pacer);
/* The time of a frame that begins now: a whole number of periods on, and never in the future. */
Micros pacer_next(Pacer *pacer, Micros now);
