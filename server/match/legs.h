/* How one leg leads to the next: the part of the referee that knows the rules. For match.c only. */
#pragma once

#include "server/match/match.h"

/* The leg's number and birth are filled in. */
void legs_begin(Match *match, Leg leg, Micros now);
void legs_begin_serve(Match *match, LegKind kind, Side to, Score score, Micros now);

/* The flight starts on that tick of the seat that it flies to. */
void legs_mark(Match *match, Tick start);
void legs_unmark(Match *match);

/* Judges the contact, whose tick that seat has stepped, and begins the leg that follows. */
void legs_judge(Match *match, Micros now);

/* The first of the computer's ticks that is not before `when`. */
static inline Tick seat_tick_at(const Seat *seat, Micros when) {
    return ticks_rounded_up(when - seat->origin_us);
}
