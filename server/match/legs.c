#include "server/match/legs.h"

static Leg *revise(Match *match) {
    match->revisions[match->leg_number % LEGS_KEPT] = ++match->revision;
    return &match->legs[match->leg_number % LEGS_KEPT];
}

void legs_mark(Match *match, Tick start) {
    Leg *leg = revise(match);
    leg->marked = true;
    leg->contact = start + flight_ticks(&leg->flight);
}

void legs_unmark(Match *match) {
    revise(match)->marked = false;
}

void legs_begin(Match *match, Leg leg, Micros now) {
    leg.number = ++match->leg_number;
    leg.born_us = now;
    leg.longest_rally = match->longest_rally;
    leg.top_speed = match->top_speed;
    *revise(match) = leg;
    match->launch_us = now + leg_pause_us(&leg);
    if (match->held) {
        match->launch_us -= now - match->held_us;
    }
    if (leg_flies(&leg)) {
        match->top_speed = (Fixed)max64(match->top_speed, flight_speed(&leg.flight));
        const Seat *seat = &match->seats[leg.flight.to];
        if (seat->occupant != OCCUPANT_PLAYER) {
            legs_mark(match, max64(seat_tick_at(seat, match->launch_us), seat->path.end));
        }
    }
}

void legs_begin_serve(Match *match, LegKind kind, Side to, Score score, Micros now) {
    const int played = score.points[SIDE_LEFT] + score.points[SIDE_RIGHT];
    const Flight flight = flight_serve(to, played, &match->random);
    legs_begin(match, (Leg){.kind = kind, .score = score, .flight = flight}, now);
}

static void end_point(Match *match, Side loser, Micros now) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        Seat *seat = &match->seats[side];
        seat->idle_points = seat->last_move > seat->point_began ? 0 : seat->idle_points + 1;
        seat->point_began = seat->path.end;
        if (seat->occupant != OCCUPANT_PLAYER) {
            ai_point_ended(&seat->ai, side != loser);
        }
    }
    const Score score = score_after_point(match_leg(match)->score, side_other(loser));
    match->events |= MATCH_POINT;
    if (score_winner(score) == SIDE_NONE) {
        legs_begin_serve(match, LEG_SERVE, loser, score, now);
    } else {
        match->events |= MATCH_OVER;
        legs_begin(match, (Leg){.kind = LEG_OVER, .score = score}, now);
    }
}

void legs_judge(Match *match, Micros now) {
    const Leg *leg = match_leg(match);
    Seat *seat = &match->seats[leg->flight.to];
    Leg next = {.kind = LEG_RETURN, .score = leg->score, .rally = leg->rally + 1};
    const bool hit = flight_return(&leg->flight, seat->at_contact, &next.flight);
    if (seat->occupant == OCCUPANT_PLAYER) {
        form_note_contact(&seat->form, &leg->flight, seat->at_contact, hit);
    }
    if (hit) {
        match->longest_rally = (int)max64(match->longest_rally, next.rally);
        legs_begin(match, next, now);
    } else {
        end_point(match, leg->flight.to, now);
    }
}
