#include "client/visit/seat_release.h"

#include "shared/protocol/timing.h"

static const Micros PATIENCE_US = 300 * SECOND;

static void dial(SeatRelease *release) {
    connection_close(release->connection);
    /* `only_if_vacant` spares a seat that the player has taken back somewhere else. */
    release->connection = connection_open(&(ConnectionOptions){
        .join = {.mode = JOIN_RELEASE, .only_if_vacant = true, .ticket = release->ticket},
        .secret = &release->secret,
        .held_seat = &release->seat});
}

void seat_release_start(SeatRelease *release, const HeldSeat *seat,
                        const ConnectionOptions *options) {
    seat_release_end(release);
    *release = (SeatRelease){*seat, *options->secret, options->join.ticket, .began_us = NEVER};
    dial(release);
}

static bool went_unheard(const Failure *failure) {
    return failure->kind == FAILURE_UNKNOWN_NAME || failure->kind == FAILURE_LOOKUP_SILENT ||
           failure->kind == FAILURE_NO_ANSWER || failure->kind == FAILURE_OTHER_NETWORK ||
           failure->kind == FAILURE_NO_WAY_THROUGH || failure->refusal == REFUSAL_RESTARTING;
}

void seat_release_step(SeatRelease *release, Micros now) {
    if (release->connection == NULL || now < release->not_before_us) {
        return;
    }
    release->began_us = min64(release->began_us, now);
    connection_frame(release->connection, (Steering){0}, now);
    const Failure *failure = connection_failure(release->connection);
    if (failure == NULL) {
        return;
    }
    /* Just after a crash, the server takes the dead program's link for a live one. */
    const bool too_soon = failure->refusal == REFUSAL_SEAT_IN_USE && !release->was_in_use;
    if (too_soon || (went_unheard(failure) && now - release->began_us < PATIENCE_US)) {
        release->was_in_use |= too_soon;
        release->not_before_us = now + CRASH_RETRY_US;
        dial(release);
    } else {
        seat_release_end(release);
    }
}

void seat_release_end(SeatRelease *release) {
    connection_close(release->connection);
    release->connection = NULL;
}
