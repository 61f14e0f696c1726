#include "server/match/events.h"

#include "server/match/computer.h"

static MatchEvent *revise(Match *match) {
    match->revisions[match->event_number % EVENTS_KEPT] = ++match->revision;
    return &match->events[match->event_number % EVENTS_KEPT];
}

void events_mark(Match *match, Tick start) {
    MatchEvent *event = revise(match);
    event->marked = true;
    event->contact = start + flight_ticks(&event->flight);
    for (Side side = 0; side < SIDE_NONE; side++) {
        computer_note_mark(match, side, start);
    }
}

void events_unmark(Match *match) {
    revise(match)->marked = false;
}

void events_begin(Match *match, MatchEvent event, Micros now) {
    event.number = ++match->event_number;
    event.born_us = now;
    event.longest_rally = match->longest_rally;
    event.top_speed = match->top_speed;
    *revise(match) = event;
    match->launch_us = now + event_pause_us(&event);
    if (match->frozen) {
        match->launch_us -= now - match->frozen_us;
    }
    if (event_has_flight(&event)) {
        if (!event.score.unscored) {
            match->top_speed = (Fixed)max64(match->top_speed, flight_speed(&event.flight));
            match->longest_rally = (int)max64(match->longest_rally, event.rally);
        }
        for (Side side = 0; side < SIDE_NONE; side++) {
            if (match->seats[side].occupant != OCCUPANT_PLAYER) {
                computer_begin_event(match, side, now);
            }
        }
        if (match->seats[event.flight.to].occupant != OCCUPANT_PLAYER) {
            events_mark(match, computer_launch(match, event.flight.to));
        }
    }
}

void events_begin_serve(Match *match, MatchEventKind kind, Side to, Score score, Micros now) {
    const int played = score.points[SIDE_LEFT] + score.points[SIDE_RIGHT];
    Flight flight = flight_serve(to, played, &match->random);
    flight.speed = match->rules.speed;
    score.unscored = match->unscored;
    match->serve_to = to;
    events_begin(match, (MatchEvent){.kind = kind, .score = score, .flight = flight}, now);
}

static void note_scored_point(Match *match, Score before, Side winner) {
    point_order_set(&match->order, before.points[SIDE_LEFT] + before.points[SIDE_RIGHT], winner);
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (match->seats[side].occupant == OCCUPANT_COMPUTER) {
            match->rating_sum += match->seats[side].ai.rating;
        }
    }
}

static void end_point(Match *match, Side loser, MatchEvent next, Micros now) {
    if (!next.score.unscored) {
        note_scored_point(match, match_last_event(match)->score, side_other(loser));
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        Seat *seat = &match->seats[side];
        seat->idle_points = seat->last_move > seat->point_began ? 0 : seat->idle_points + 1;
        seat->point_began = seat->path.end;
        if (seat->occupant != OCCUPANT_PLAYER) {
            ai_point_ended(&seat->ai, side != loser);
        }
    }
    match->point_ended = true;
    if (next.kind == EVENT_SERVE) {
        events_begin_serve(match, EVENT_SERVE, loser, next.score, now);
    } else {
        events_begin(match, next, now);
    }
}

void events_judge(Match *match, Micros now) {
    const MatchEvent *event = match_last_event(match);
    Seat *seat = &match->seats[event->flight.to];
    MatchEvent next = event_after_contact(event, seat->at_contact);
    const bool hit = next.kind == EVENT_RETURN;
    if (seat->occupant == OCCUPANT_PLAYER) {
        form_note_contact(&seat->form, &event->flight, seat->at_contact, hit);
    } else if (hit && match->only_players_score) {
        next.score.unscored = true;
    } else if (!event->score.unscored) {
        match->computer_played[event->flight.to] = true;
    }
    if (hit) {
        const Tick contact = event->contact;
        events_begin(match, next, now);
        if (match->two_players && seat->occupant == OCCUPANT_PLAYER) {
            events_mark(match, contact);
        }
    } else {
        end_point(match, event->flight.to, next, now);
    }
}
