/* One client's stream of snapshots: what it has acknowledged, when the next is due, what that must
 * hold, and the round trip that the acknowledgements show. */
#pragma once

#include "server/match/match.h"
#include "shared/base/timer_heap.h"

/* What a client knows once it has a certain snapshot. */
typedef struct Baseline {
    int64_t sequence;
    Micros sent_us;
    int64_t revision; /* of the events */
    int64_t version;  /* of the RoomState */
    Tick path_end[2];
    int64_t documents[DOCUMENT_KIND_COUNT]; /* its revision of each */
} Baseline;

/* Enough for the longest credited round trip at the highest rate. See also `probe`. */
enum { BASELINES_KEPT = 32 };

typedef struct SnapshotStream {
    int64_t sequence;
    Baseline acked;
    Micros acked_us;
    int64_t input_sequence;
    bool has_input;   /* on this link */
    bool owes_answer; /* the client has heard nothing lately, and asks for a reply to each input */

    RoomState room_state;
    int64_t version;
    int64_t event_sent;
    int64_t awaited; /* the first snapshot that held a change which must be acknowledged */
    Micros awaited_us;
    int times_sent;
    Micros checked_us; /* when the computer's paddle was last checked for moves */

    int samples;
    Micros round_trip_us, jitter_us;
    Baseline history[BASELINES_KEPT];
    /* One snapshot that is remembered until it, or a later one, is acknowledged. It keeps the
     * stream moving when the round trip has grown too long for the history. */
    Baseline probe;
    int64_t page_awaited; /* the snapshot whose acknowledgement brings the next page, or 0 */
} SnapshotStream;

/* The client is on a new link or at another court, so assume that it knows nothing of the match. */
void snapshot_stream_restart(SnapshotStream *stream, Micros now);

/* False for an input that is older than one already taken. */
bool snapshot_stream_take(SnapshotStream *stream, const Input *input, Micros now);

/* Notes the client's RoomState, and says whether to send now. */
bool snapshot_stream_due(SnapshotStream *stream, const RoomState *room_state, const Match *match,
                         NextDeadline *deadline);

/* Fills in all but the roster's and net stats' contents, and counts the snapshot as sent. */
void snapshot_stream_compose(SnapshotStream *stream, const Match *match, Snapshot *snapshot,
                             Micros now);

/* Notes that the snapshot just composed carries a page, which gives the client these revisions. */
void snapshot_stream_page_sent(SnapshotStream *stream, const int64_t revisions[DOCUMENT_KIND_COUNT],
                               bool more_waiting);
