/* The times that both ends count on. docs/architecture.md gives the reasons. */
#pragma once

#include "shared/game/court.h"

/* A link that has not joined this long after connecting is dropped. */
#define JOIN_TIMEOUT_US (4 * SECOND)

#define COUNTDOWN_US (3 * SECOND)
#define SERVE_PAUSE_US (1200 * MILLISECOND)

/* No contact is judged sooner than its flight explains, less this. */
#define EARLY_CONTACT_US (100 * MILLISECOND)
/* Nor later than its flight and the seat's round trip explain, plus this. */
#define LATE_CONTACT_US SECOND
/* After this much silence the computer stands in. */
#define SILENCE_US (1500 * MILLISECOND)

enum { ROUND_TRIP_LIMIT_MS = 600, JITTER_LIMIT_MS = 100 };
/* The longest round trip that a seat is credited with, and the guess until one is measured. */
#define ROUND_TRIP_LIMIT_US (ROUND_TRIP_LIMIT_MS * MILLISECOND)

/* A gap between frames that is longer than this is a stall, in which the player could not play. */
#define STALL_US (250 * MILLISECOND)

/* How long a seat is promised to a player whose link failed. */
enum { SEAT_HOLD_SECONDS = 60 };
/* The server holds the seat, and the client redials, for 8 s more than that, so that a link which
 * returns at the last moment has time to rejoin. */
#define REJOIN_WITHIN_US ((SEAT_HOLD_SECONDS + 8) * SECOND)

/* A running client on a working link is never silent for this long. Until then the server refuses
 * its seat to another program. */
#define LIVE_SEAT_US (700 * MILLISECOND)
/* A program that restarts after a crash retries a refused seat for this long. */
#define CRASH_RETRY_US (LIVE_SEAT_US + 900 * MILLISECOND)

/* Packets follow need. These are the gaps between them, in ticks. */
enum {
    GAP_RESTING = 24,
    GAP_MOVING = 17,
    GAP_REPEAT = 8,
    GAP_NEAR_CONTACT = 4,
    GAP_BURST = 2,
};

/* The gap before something that must arrive is sent again. It goes out three times in a burst, then
 * 15 times a second, and twice as often once its acknowledgement is overdue. */
static inline Micros repeat_gap_us(int times_sent, Micros waited_us, Micros round_trip_us) {
    if (times_sent < 3) {
        return ticks_to_us(GAP_BURST);
    }
    return ticks_to_us(waited_us > round_trip_us + 100 * MILLISECOND ? GAP_NEAR_CONTACT
                                                                     : GAP_REPEAT);
}
