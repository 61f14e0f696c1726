/* One client's stream of snapshots: what it has acknowledged, when the next is due, what that must
 * hold, and the round trip that the acknowledgements show. */
#pragma once

#include "server/lobby/agenda.h"
#include "server/match/match.h"

/* What a client knows once it has a certain snapshot. */
typedef struct Knowledge {
    int64_t serial;
    Micros sent_us;
    int64_t revision; /* of the legs */
    int64_t version;  /* of the standing */
    Tick path_end[2];
} Knowledge;

/* Enough for the longest credited round trip at the highest rate. */
enum { FEED_HISTORY = 32 };

typedef struct Feed {
    int64_t serial;
    Knowledge acked;
    Micros acked_us;
    int64_t input_serial;
    bool has_input; /* on this link */
    bool owes_answer;

    Standing standing;
    int64_t version;
    int64_t leg_sent;
    int64_t awaited; /* the first snapshot with news that must not be lost */
    Micros awaited_us;
    int times_sent;
    Micros looked_us; /* at the computer's paddle */

    int samples;
    Micros round_trip_us, jitter_us;
    Knowledge history[FEED_HISTORY];
} Feed;

/* The client is on a new link or in a new room, so assume that it knows nothing. */
void feed_restart(Feed *feed, Micros now);

/* False for an input that is older than one already taken. */
bool feed_take(Feed *feed, const Input *input, Micros now);

/* Notes the client's standing, and says whether to send now. */
bool feed_due(Feed *feed, const Standing *standing, const Match *match, Alarm *alarm);

/* Fills in all but the roster's and gauges' contents, and counts the snapshot as sent. */
void feed_compose(Feed *feed, const Match *match, Snapshot *snapshot, Micros now);
