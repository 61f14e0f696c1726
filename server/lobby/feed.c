#include "server/lobby/feed.h"

#include <stdlib.h>
#include <string.h>

/* A resting opponent's inputs are relayed as the keep-alive, so a timer is needed only if they
 * stop. */
static const Micros RELAY_RESTS_AFTER_US = 100 * MILLISECOND;
static const Micros KEEP_ALIVE_US = 320 * MILLISECOND;

static Knowledge *last_sent(Feed *feed) {
    return &feed->history[feed->serial % FEED_HISTORY];
}

static Side driven_side(const Standing *standing) {
    const Side own = standing->own;
    return own != SIDE_NONE && standing->occupant[own] == OCCUPANT_PLAYER ? own : SIDE_NONE;
}

void feed_restart(Feed *feed, Micros now) {
    feed->acked_us = now;
    memset(feed->history, 0, sizeof feed->history);
    feed->acked = (Knowledge){.serial = feed->serial};
    feed->version++;
    feed->has_input = false;
}

static void note_round_trip(Feed *feed, Micros sample_us) {
    sample_us = clamp64(sample_us, 0, AGE_LIMIT_MS * MILLISECOND);
    feed->samples = (int)min64(feed->samples + 1, 8);
    const Micros error_us = sample_us - feed->round_trip_us;
    feed->round_trip_us += error_us / feed->samples;
    if (feed->samples > 1) {
        feed->jitter_us += (llabs(error_us) - feed->jitter_us) / feed->samples;
        feed->jitter_us = min64(feed->jitter_us, JITTER_LIMIT_MS * MILLISECOND);
    }
}

bool feed_take(Feed *feed, const Input *input, Micros now) {
    const int64_t serial = counter_widen(input->serial, SERIAL_BITS, feed->input_serial);
    if (feed->has_input && serial <= feed->input_serial) {
        return false;
    }
    feed->has_input = true;
    feed->input_serial = serial;
    feed->owes_answer |= input->starved;
    const int64_t heard = counter_widen(input->heard, SERIAL_BITS, feed->serial);
    const Knowledge *known = &feed->history[(uint64_t)heard % FEED_HISTORY];
    if (heard > feed->acked.serial && known->serial == heard) {
        feed->acked = *known;
        feed->acked_us = now;
        note_round_trip(feed, now - known->sent_us - input->held_ms * MILLISECOND);
    }
    return true;
}

/* The computer's path goes out at a player's rates. */
static Micros next_look_us(const Feed *feed, const Match *match, Side side) {
    const Leg *leg = match_leg(match);
    const Micros near_contact_us =
        leg->flight.to == side
            ? match->seats[side].origin_us + ticks_to_us(leg->contact - NEAR_CONTACT_TICKS)
            : NEVER;
    return clamp64(near_contact_us, feed->looked_us + ticks_to_us(GAP_NEAR_CONTACT),
                   feed->looked_us + ticks_to_us(GAP_MOVING));
}

static bool computer_path_due(Feed *feed, const Match *match, Side side, Alarm *alarm) {
    const Seat *seat = &match->seats[side];
    const Knowledge *sent = last_sent(feed);
    if (!alarm_reached(alarm, next_look_us(feed, match, side))) {
        return false;
    }
    feed->looked_us = alarm->now;
    alarm_reached(alarm, next_look_us(feed, match, side));
    return seat->last_move > sent->path_end[side] ||
           alarm->now - sent->sent_us > ticks_to_us(GAP_RESTING - GAP_BURST);
}

static bool far_path_due(Feed *feed, const Match *match, Side side, Alarm *alarm) {
    const Seat *seat = &match->seats[side];
    const Knowledge *sent = last_sent(feed);
    if (seat->occupant != OCCUPANT_PLAYER) {
        return match->held || !leg_flies(match_leg(match))
                   ? alarm_reached(alarm, sent->sent_us + ticks_to_us(GAP_RESTING))
                   : computer_path_due(feed, match, side, alarm);
    }
    if (seat->last_move > sent->path_end[side]) {
        return alarm_reached(alarm, sent->sent_us + ticks_to_us(GAP_BURST));
    }
    return (seat->path.end > sent->path_end[side] &&
            seat->stepped_us - sent->sent_us >= RELAY_RESTS_AFTER_US) ||
           alarm_reached(alarm, sent->sent_us + KEEP_ALIVE_US);
}

bool feed_due(Feed *feed, const Standing *standing, const Match *match, Alarm *alarm) {
    if (memcmp(standing, &feed->standing, sizeof *standing) != 0) {
        feed->standing = *standing;
        feed->version++;
    }
    const Knowledge *sent = last_sent(feed);
    if (sent->version != feed->version || feed->leg_sent != match->leg_number) {
        return true;
    }
    const Side driven = driven_side(standing);
    if (feed->owes_answer && alarm_reached(alarm, sent->sent_us + ticks_to_us(GAP_BURST))) {
        return true;
    }
    if (feed->acked.serial < feed->awaited) {
        const Micros waited_us = sent->sent_us - feed->awaited_us;
        const Micros gap_us = driven == SIDE_NONE
                                  ? ticks_to_us(GAP_MOVING)
                                  : repeat_gap_us(feed->times_sent, waited_us, feed->round_trip_us);
        if (alarm_reached(alarm, sent->sent_us + gap_us)) {
            return true;
        }
    }
    if (driven != SIDE_NONE) {
        return far_path_due(feed, match, side_other(driven), alarm);
    }
    const bool moved = match->seats[SIDE_LEFT].last_move > sent->path_end[SIDE_LEFT] ||
                       match->seats[SIDE_RIGHT].last_move > sent->path_end[SIDE_RIGHT];
    return alarm_reached(alarm, sent->sent_us + ticks_to_us(moved ? GAP_MOVING : GAP_RESTING));
}

static int age_ms(Micros then, Micros now) {
    return (int)clamp64((now - then) / MILLISECOND, 0, AGE_LIMIT_MS);
}

static void compose_path(FarPath *path, const Seat *seat, Tick acked, Micros now) {
    const Tick from = clamp64(acked, seat->path.end - SNAPSHOT_TICKS, seat->path.end);
    moves_from_path(&path->moves, &seat->path, from);
    path->from_y = path_y(&seat->path, from);
    path->age_ms = age_ms(seat->stepped_us, now);
    path->stance = seat->occupant == OCCUPANT_PLAYER ? STANCE_NONE : ai_stance(&seat->ai);
}

static void compose_legs(Snapshot *snapshot, const Match *match, int64_t acked, Micros now) {
    snapshot->leg_count = 0;
    for (int64_t number = match->leg_number - LEGS_KEPT + 1; number <= match->leg_number;
         number++) {
        if (match->revisions[number % LEGS_KEPT] > acked) {
            Leg *leg = &snapshot->legs[snapshot->leg_count++];
            *leg = match->legs[number % LEGS_KEPT];
            leg->born_us = age_ms(leg->born_us, now) * MILLISECOND;
        }
    }
}

/* The verdict on a client's own contact is no news to it: it has shown that already, and repeats
 * the contact until some snapshot gets through. */
static bool leg_is_news(const Feed *feed, const Match *match) {
    const Leg *before = &match->legs[(match->leg_number - 1) % LEGS_KEPT];
    return feed->leg_sent != match->leg_number &&
           (leg_cuts_in(match_leg(match)) || !leg_flies_to(before, driven_side(&feed->standing)));
}

void feed_compose(Feed *feed, const Match *match, Snapshot *snapshot, Micros now) {
    if (last_sent(feed)->version != feed->version || leg_is_news(feed, match)) {
        feed->awaited = feed->serial + 1;
        feed->awaited_us = now;
        feed->times_sent = 0;
    }
    snapshot->serial = ++feed->serial;
    snapshot->wants_ack = feed->acked.serial < feed->awaited;
    snapshot->driven = driven_side(&feed->standing);
    Knowledge *sent = last_sent(feed);
    *sent = (Knowledge){feed->serial, now, match->revision, feed->version, {0}};
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Seat *seat = &match->seats[side];
        sent->path_end[side] = seat->path.end;
        if (side == snapshot->driven) {
            snapshot->stepped = seat->path.end;
        } else {
            compose_path(&snapshot->paths[side], seat, feed->acked.path_end[side], now);
        }
    }
    compose_legs(snapshot, match, feed->acked.revision, now);
    snapshot->has_roster = feed->acked.version != feed->version;
    snapshot->has_gauges = feed->leg_sent != match->leg_number || feed->serial % 4 == 0;
    feed->leg_sent = match->leg_number;
    feed->times_sent = (int)min64(feed->times_sent + 1, INT16_MAX);
    feed->owes_answer = false;
    feed->looked_us = now;
}
