#include "server/match/computer.h"

/* The computer sees the ball at the centre for this long before a serve, as players do. */
enum { SERVE_IN_VIEW_TICKS = TICKS_PER_SECOND / 2 };

/* Its view of the opponent's paddle is older still, by about the time that a move waits to be sent,
 * so that it knows no more on a short link than on a long one. */
enum { OPPONENT_AGE_TICKS = 6 };
/* For this long before the opponent's contact, it would rather wait than see a stale paddle. */
enum { READING_TICKS = 24 };

static EventTicks *newest_ticks(Match *match, Side side) {
    return &match->seats[side].event_ticks[match->event_number % EVENTS_KEPT];
}

Tick computer_launch(const Match *match, Side side) {
    return match->seats[side].event_ticks[match->event_number % EVENTS_KEPT].launch;
}

/* For an event that does not follow on from a contact. */
static EventTicks ticks_from_server_clock(const Match *match, Side side) {
    const Seat *seat = &match->seats[side];
    return (EventTicks){.began = seat->path.end,
                        .launch = ticks_rounded_up(match->launch_us - seat->origin_us),
                        .opponent_offset =
                            match->seats[side_other(side)].path.end - seat->path.end};
}

void computer_restart(Match *match, Side side) {
    match->seats[side].first_sight = match->seats[side].path.end;
    *newest_ticks(match, side) = ticks_from_server_clock(match, side);
}

/* How far the computer may play past the end of a flight to its opponent. It sees nothing of the
 * contact in that time, and the next flight is longer than this. */
static Tick blind_ticks(const Seat *seat, const MatchEvent *event) {
    return min64(ai_sight_delay(&seat->ai), flight_ticks(&event->flight) / 2);
}

/* How long ago the opponent's contact is taken to have been. The lag of their clock is a round trip
 * plus any time that this contact lost on its way, so using it keeps the computer's clock steady.
 */
static Micros lead_us(const Seat *opponent, const MatchEvent *before) {
    if (opponent->occupant != OCCUPANT_PLAYER) {
        return 0;
    }
    const Micros behind_us =
        opponent->clock.lag_us + ticks_to_us(opponent->path.end - before->contact);
    return computer_lead_us(max64(opponent->round_trip_us, behind_us), before);
}

void computer_begin_event(Match *match, Side side, Micros now) {
    Seat *seat = &match->seats[side];
    const MatchEvent *event = match_last_event(match);
    if (event_interrupts(event)) {
        *newest_ticks(match, side) = ticks_from_server_clock(match, side);
        return;
    }
    const MatchEvent *before = &match->events[(match->event_number - 1) % EVENTS_KEPT];
    EventTicks ticks = seat->event_ticks[(match->event_number - 1) % EVENTS_KEPT];
    if (before->flight.to == side) {
        ticks.began = before->contact;
    } else {
        ticks.began = max64(ticks.launch + flight_ticks(&before->flight),
                            seat->path.end - blind_ticks(seat, before));
        ticks.opponent_offset = before->contact - ticks.began;
        seat->origin_us = (match->frozen ? match->frozen_us : now) -
                          lead_us(&match->seats[side_other(side)], before) -
                          ticks_to_us(ticks.began);
    }
    ticks.launch = ticks.began + us_to_ticks(event_pause_us(event));
    *newest_ticks(match, side) = ticks;
}

void computer_note_mark(Match *match, Side side, Tick start) {
    EventTicks *ticks = newest_ticks(match, side);
    if (match_last_event(match)->flight.to == side) {
        ticks->launch = start;
    } else {
        ticks->opponent_offset = start - ticks->launch;
    }
}

/* True if its next move depends on something that has yet to arrive: the opponent's contact, or the
 * last stretch of their paddle's path, from which it reads the return. */
static bool awaits_opponent(const Match *match, Side side) {
    const Seat *seat = &match->seats[side];
    const Seat *opponent = &match->seats[side_other(side)];
    const MatchEvent *event = match_last_event(match);
    const EventTicks *ticks = &seat->event_ticks[match->event_number % EVENTS_KEPT];
    const Tick end = ticks->launch + flight_ticks(&event->flight);
    const Tick seen = seat->path.end - ai_sight_delay(&seat->ai);
    const bool path_missing =
        opponent->occupant == OCCUPANT_PLAYER && seen >= end - READING_TICKS &&
        seen + ticks->opponent_offset - OPPONENT_AGE_TICKS > opponent->path.end;
    return event->flight.to != side &&
           (path_missing || seat->path.end - end >= blind_ticks(seat, event));
}

Micros computer_next_tick_us(const Match *match, Side side) {
    const Seat *seat = &match->seats[side];
    return seat->occupant == OCCUPANT_PLAYER || awaits_opponent(match, side)
               ? NEVER
               : seat->origin_us + ticks_to_us(seat->path.end + 1);
}

/* The opponent's paddle is where it was at that point of the flight, or as far as it is known. */
static Sight sight_at(const Match *match, Side side, Tick tick) {
    const Seat *seat = &match->seats[side];
    int64_t number = match->event_number;
    while (seat->event_ticks[number % EVENTS_KEPT].began > tick &&
           match->event_number - number < EVENTS_KEPT - 1) {
        number--;
    }
    const EventTicks *ticks = &seat->event_ticks[number % EVENTS_KEPT];
    const Flight *flight = &match->events[number % EVENTS_KEPT].flight;
    const Tick flown = tick - ticks->launch;
    Sight sight = {
        .ball = flight_position(flight, clamp64(flown, 0, flight_ticks(flight)) * SUBTICKS),
        .paddle_size = {match->rules.paddles[SIDE_LEFT], match->rules.paddles[SIDE_RIGHT]},
        .in_play = !flight->serve || flown > -SERVE_IN_VIEW_TICKS};
    const Path *theirs = &match->seats[side_other(side)].path;
    sight.paddle_y[side] = path_y(&seat->path, tick);
    sight.paddle_y[side_other(side)] =
        path_y(theirs, clamp64(tick + ticks->opponent_offset - OPPONENT_AGE_TICKS,
                               theirs->end - PATH_TICKS + 1, theirs->end));
    return sight;
}

Move computer_move(Match *match, Side side) {
    Seat *seat = &match->seats[side];
    const Tick tick = seat->path.end - ai_sight_delay(&seat->ai);
    const Sight seen = tick < seat->first_sight ? (Sight){0} : sight_at(match, side, tick);
    return ai_step(&seat->ai, &seen, path_y(&seat->path, seat->path.end));
}
