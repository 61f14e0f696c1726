/* Tells a server, in the background, that a seat which it holds is not wanted back. */
#pragma once

#include "client/online/connection.h"

/* Starts as all zero. */
typedef struct SeatRelease {
    HeldSeat seat;
    Connection *connection; /* NULL when there is nothing to do */
    Micros not_before_us;
} SeatRelease;

void seat_release_begin(SeatRelease *release, const HeldSeat *seat);
/* Call on every frame. If the server cannot be reached, the hold just runs out. */
void seat_release_step(SeatRelease *release, Micros now);
void seat_release_end(SeatRelease *release);
