/* How far a player's ticks may run ahead of real time, and how far they have fallen behind it. Both
 * allow for a clock that is 0.1% off. */
#pragma once

#include "shared/game/court.h"

typedef struct SeatClock {
    Micros read_us;   /* when these were last updated */
    Micros credit_us; /* real time that the ticks have not yet used */
    Micros lag_us;    /* how far the ticks are behind real time */
} SeatClock;

/* Of `offered` ticks that follow tick `stepped`, how many may be stepped now. The rest wait. */
Tick seat_clock_accept(SeatClock *clock, Tick stepped, Tick offered, Micros now);

/* Clears the lag after a pause, or another delay that the player did not cause. */
void seat_clock_excuse(SeatClock *clock, Micros now);
