/* Tells a server, in the background, that a seat which it holds is not wanted back. It keeps trying
 * for some minutes, since a player may leave while their network is down. */
#pragma once

#include "client/online/connection.h"

/* Starts as all zero. */
typedef struct SeatRelease {
    HeldSeat seat;
    PlayerSecret secret;
    Ticket ticket;
    Connection *connection; /* NULL when there is nothing to do */
    Micros began_us, not_before_us;
    bool was_in_use;
} SeatRelease;

/* `options` are those with which the player would join there. */
void seat_release_start(SeatRelease *release, const HeldSeat *seat,
                        const ConnectionOptions *options);
/* Call on every frame. */
void seat_release_step(SeatRelease *release, Micros now);
void seat_release_end(SeatRelease *release);
