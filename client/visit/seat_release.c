#include "client/visit/seat_release.h"

#include "shared/protocol/timing.h"

static void dial(SeatRelease *release) {
    connection_close(release->connection);
    release->connection = connection_open(
        &(ConnectionOptions){.join.mode = JOIN_RELEASE, .held_seat = &release->seat});
}

void seat_release_begin(SeatRelease *release, const HeldSeat *seat) {
    release->seat = *seat;
    release->not_before_us = 0;
    dial(release);
}

void seat_release_step(SeatRelease *release, Micros now) {
    if (release->connection == NULL || now < release->not_before_us) {
        return;
    }
    connection_frame(release->connection, (Steering){0}, now);
    const Failure *failure = connection_failure(release->connection);
    if (failure != NULL && failure->refusal == REFUSAL_SEAT_IN_USE && release->not_before_us == 0) {
        /* The server has not yet noticed the crash. */
        release->not_before_us = now + CRASH_RETRY_US;
        dial(release);
    } else if (failure != NULL) {
        seat_release_end(release);
    }
}

void seat_release_end(SeatRelease *release) {
    connection_close(release->connection);
    release->connection = NULL;
}
