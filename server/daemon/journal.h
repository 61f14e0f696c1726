/* What has happened on the server: counted for the metrics, and logged at a bounded rate. The match
 * loop writes it through its hooks, and the control thread reads it. */
#pragma once

#include "server/daemon/log.h"
#include "server/server.h"

#include <stdatomic.h>

enum {
    EVENT_KINDS = LOBBY_BAD_MESSAGE + 1,
    HISTOGRAM_BOUNDS = 10,
    REFUSED_ADDRESS_BUCKETS = 4096,
    /* Every reason for turning something away: the lobby's, the network's, and a bad message. */
    REASON_COUNT = (REFUSAL_COUNT - 1) + REJECTION_COUNT + 1,
};

typedef struct Histogram {
    Micros bounds_us[HISTOGRAM_BOUNDS];
    _Atomic uint64_t counts[HISTOGRAM_BOUNDS + 1]; /* up to each bound, and beyond the last */
    _Atomic uint64_t sum_us;
} Histogram;

typedef struct Journal {
    Log *log;
    _Atomic uint64_t events[EVENT_KINDS];
    _Atomic uint64_t refusals[REFUSAL_COUNT];
    Histogram round_trip, loop_delay;

    /* Rate limits, used only by the match loop. */
    Micros line_limit;
    Micros refusal_limits[REFUSAL_COUNT];
    Micros refused_address_limits[REFUSED_ADDRESS_BUCKETS];
    uint64_t hash_key;
    /* Used only by journal_sum_up. */
    uint64_t reasons_summed[REASON_COUNT];
    uint64_t skips_summed;
} Journal;

typedef struct Reason {
    const char *label;
    uint64_t total;
} Reason;

/* Returns the hooks through which a server keeps the journal. */
ServerHooks journal_start(Journal *journal, Log *log);

Reason journal_reason(const Journal *journal, const Traffic *traffic, int index);

/* Logs how much was turned away, and how many lines were skipped, since the last call, if any. */
void journal_sum_up(Journal *journal, const Traffic *traffic);
