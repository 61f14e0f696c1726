#include "server/lobby/snapshot_stream.h"

#include <stdlib.h>
#include <string.h>

/* An opponent whose paddle rests still sends inputs, and relaying those keeps this link alive. The
 * keep-alive timer is for when they stop. */
static const Micros RELAY_RESTS_AFTER_US = 100 * MILLISECOND;
static const Micros KEEP_ALIVE_US = 320 * MILLISECOND;

/* No game can be played over a longer round trip. */
static const Micros PROBE_LIMIT_US = 3 * SECOND;

static Baseline *last_sent(SnapshotStream *stream) {
    return &stream->history[stream->sequence % BASELINES_KEPT];
}

static Side driven_side(const RoomState *room_state) {
    const Side own = room_state->own;
    return own != SIDE_NONE && room_state->occupant[own] == OCCUPANT_PLAYER ? own : SIDE_NONE;
}

void snapshot_stream_restart(SnapshotStream *stream, Micros now) {
    stream->acked_us = now;
    memset(stream->history, 0, sizeof stream->history);
    const Baseline known = stream->acked;
    stream->acked = (Baseline){.sequence = stream->sequence};
    memcpy(stream->acked.documents, known.documents, sizeof known.documents);
    stream->probe = stream->acked;
    stream->version++;
    stream->has_input = false;
}

static void note_round_trip(SnapshotStream *stream, Micros sample_us) {
    sample_us = clamp64(sample_us, 0, AGE_LIMIT_MS * MILLISECOND);
    stream->samples = (int)min64(stream->samples + 1, 8);
    const Micros error_us = sample_us - stream->round_trip_us;
    stream->round_trip_us += error_us / stream->samples;
    if (stream->samples > 1) {
        stream->jitter_us += (llabs(error_us) - stream->jitter_us) / stream->samples;
        stream->jitter_us = min64(stream->jitter_us, JITTER_LIMIT_MS * MILLISECOND);
    }
}

/* What a client that acknowledges this snapshot is sure to know, or NULL. */
static const Baseline *baseline_for(const SnapshotStream *stream, int64_t ack, Micros now) {
    const Baseline *kept = &stream->history[(uint64_t)ack % BASELINES_KEPT];
    if (kept->sequence == ack) {
        return kept;
    }
    /* A snapshot holds all that an earlier one did, so acknowledging it covers the probe. */
    const Baseline *probe = &stream->probe;
    const bool covered = probe->sequence <= ack && ack <= stream->sequence;
    return covered && now - probe->sent_us < PROBE_LIMIT_US ? probe : NULL;
}

bool snapshot_stream_take(SnapshotStream *stream, const Input *input, Micros now) {
    const int64_t sequence = counter_widen(input->sequence, SEQUENCE_BITS, stream->input_sequence);
    if (stream->has_input && sequence <= stream->input_sequence) {
        return false;
    }
    stream->has_input = true;
    stream->input_sequence = sequence;
    stream->owes_answer |= input->starved;
    const int64_t ack = counter_widen(input->ack, SEQUENCE_BITS, stream->sequence);
    const Baseline *known = baseline_for(stream, ack, now);
    if (known != NULL && known->sequence > stream->acked.sequence) {
        stream->acked = *known;
        if (stream->page_awaited != 0 && known->sequence >= stream->page_awaited) {
            stream->page_awaited = 0;
            stream->owes_answer = true;
        }
        stream->acked_us = now;
        note_round_trip(stream, now - known->sent_us - input->ack_delay_ms * MILLISECOND);
    }
    return true;
}

/* One check falls shortly before the computer's contact, so that few moves come with the verdict.
 */
static Micros next_check_us(const SnapshotStream *stream, const Match *match, Side side) {
    const MatchEvent *event = match_last_event(match);
    const Micros usual_us = stream->checked_us + ticks_to_us(GAP_MOVING);
    const Micros last_us = match->seats[side].origin_us + ticks_to_us(event->contact - GAP_REPEAT);
    return event->flight.to == side && last_us > stream->checked_us + ticks_to_us(GAP_NEAR_CONTACT)
               ? min64(usual_us, last_us)
               : usual_us;
}

static bool computer_path_due(SnapshotStream *stream, const Match *match, Side side,
                              NextDeadline *deadline) {
    const Baseline *sent = last_sent(stream);
    if (deadline_reached(deadline, next_check_us(stream, match, side))) {
        stream->checked_us = deadline->now;
        if (match->seats[side].last_move > sent->path_end[side]) {
            return true;
        }
    }
    return deadline_reached(deadline, sent->sent_us + ticks_to_us(GAP_RESTING));
}

static bool remote_path_due(SnapshotStream *stream, const Match *match, Side side,
                            NextDeadline *deadline) {
    const Seat *seat = &match->seats[side];
    const Baseline *sent = last_sent(stream);
    if (seat->occupant != OCCUPANT_PLAYER) {
        return match->frozen || !event_has_flight(match_last_event(match))
                   ? deadline_reached(deadline, sent->sent_us + ticks_to_us(GAP_RESTING))
                   : computer_path_due(stream, match, side, deadline);
    }
    if (seat->last_move > sent->path_end[side]) {
        return deadline_reached(deadline, sent->sent_us + ticks_to_us(GAP_BURST));
    }
    return (seat->path.end > sent->path_end[side] &&
            seat->stepped_us - sent->sent_us >= RELAY_RESTS_AFTER_US) ||
           deadline_reached(deadline, sent->sent_us + KEEP_ALIVE_US);
}

bool snapshot_stream_due(SnapshotStream *stream, const RoomState *room_state, const Match *match,
                         NextDeadline *deadline) {
    if (memcmp(room_state, &stream->room_state, sizeof *room_state) != 0) {
        stream->room_state = *room_state;
        stream->version++;
    }
    const Baseline *sent = last_sent(stream);
    if (sent->version != stream->version || stream->event_sent != match->event_number) {
        return true;
    }
    const Side driven = driven_side(room_state);
    if (stream->owes_answer && deadline_reached(deadline, sent->sent_us + ticks_to_us(GAP_BURST))) {
        return true;
    }
    if (stream->acked.sequence < stream->awaited) {
        const Micros waited_us = sent->sent_us - stream->awaited_us;
        const Micros gap_us = driven == SIDE_NONE ? ticks_to_us(GAP_MOVING)
                                                  : repeat_gap_us(stream->times_sent, waited_us,
                                                                  stream->round_trip_us);
        if (deadline_reached(deadline, sent->sent_us + gap_us)) {
            return true;
        }
    }
    if (driven != SIDE_NONE) {
        return remote_path_due(stream, match, side_other(driven), deadline);
    }
    const bool moved = match->seats[SIDE_LEFT].last_move > sent->path_end[SIDE_LEFT] ||
                       match->seats[SIDE_RIGHT].last_move > sent->path_end[SIDE_RIGHT];
    return deadline_reached(deadline,
                            sent->sent_us + ticks_to_us(moved ? GAP_MOVING : GAP_RESTING));
}

static int age_ms(Micros then, Micros now) {
    return (int)clamp64((now - then) / MILLISECOND, 0, AGE_LIMIT_MS);
}

static void compose_path(Snapshot *snapshot, Side side, const Seat *seat, Tick acked, Micros now) {
    RemotePath *path = &snapshot->paths[side];
    const Tick from =
        clamp64(acked, seat->path.end - snapshot_tick_limit(snapshot), seat->path.end);
    moves_from_path(&path->moves, &seat->path, from);
    path->from_y = path_y(&seat->path, from);
    path->age_ms = age_ms(seat->stepped_us, now);
    path->stance = seat->occupant == OCCUPANT_PLAYER ? STANCE_NONE : ai_stance(&seat->ai);
    path->tell = seat->occupant == OCCUPANT_PLAYER ? TELL_NONE : ai_tell(&seat->ai);
}

static void compose_events(Snapshot *snapshot, const Match *match, int64_t acked, Micros now) {
    snapshot->event_count = 0;
    for (int64_t number = match->event_number - EVENTS_KEPT + 1; number <= match->event_number;
         number++) {
        if (match->revisions[number % EVENTS_KEPT] > acked) {
            MatchEvent *event = &snapshot->events[snapshot->event_count++];
            *event = match->events[number % EVENTS_KEPT];
            event->born_us = age_ms(event->born_us, now) * MILLISECOND;
        }
    }
}

/* Whether a new event must be repeated until it is acknowledged. The verdict on a client's own
 * contact need not be: the client has already drawn it, and resends the contact until a snapshot
 * arrives. */
static bool event_needs_ack(const SnapshotStream *stream, const Match *match) {
    const MatchEvent *before = &match->events[(match->event_number - 1) % EVENTS_KEPT];
    return stream->event_sent != match->event_number &&
           (event_interrupts(match_last_event(match)) ||
            !event_flies_to(before, driven_side(&stream->room_state)));
}

void snapshot_stream_compose(SnapshotStream *stream, const Match *match, Snapshot *snapshot,
                             Micros now) {
    if (last_sent(stream)->version != stream->version || event_needs_ack(stream, match)) {
        stream->awaited = stream->sequence + 1;
        stream->awaited_us = now;
        stream->times_sent = 0;
    }
    snapshot->sequence = ++stream->sequence;
    snapshot->wants_ack = stream->acked.sequence < stream->awaited;
    snapshot->driven = driven_side(&stream->room_state);
    Baseline *sent = last_sent(stream);
    *sent = (Baseline){.sequence = stream->sequence,
                       .sent_us = now,
                       .revision = match->revision,
                       .version = stream->version};
    memcpy(sent->documents, stream->acked.documents, sizeof sent->documents);
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Seat *seat = &match->seats[side];
        sent->path_end[side] = seat->path.end;
        if (side == snapshot->driven) {
            snapshot->stepped = seat->path.end;
        } else {
            compose_path(snapshot, side, seat, stream->acked.path_end[side], now);
        }
    }
    compose_events(snapshot, match, stream->acked.revision, now);
    snapshot->has_roster = stream->acked.version != stream->version;
    snapshot->has_net_stats =
        stream->event_sent != match->event_number || stream->sequence % 4 == 0;
    stream->event_sent = match->event_number;
    stream->times_sent = (int)min64(stream->times_sent + 1, INT16_MAX);
    stream->owes_answer = false;
    stream->checked_us = now;
    if (stream->probe.sequence <= stream->acked.sequence) {
        stream->probe = *sent;
    }
}

void snapshot_stream_page_sent(SnapshotStream *stream, const int64_t revisions[DOCUMENT_KIND_COUNT],
                               bool more_waiting) {
    memcpy(last_sent(stream)->documents, revisions, sizeof last_sent(stream)->documents);
    if (more_waiting && stream->page_awaited == 0) {
        stream->page_awaited = stream->sequence;
    }
}
