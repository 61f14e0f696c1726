/* Begins, marks and judges a match's events. For match.c only. */
#pragma once

#include "server/match/match_state.h"

/* Fills in the event's `number` and `born_us`. */
void events_begin(Match *match, MatchEvent event, Micros now);
void events_begin_serve(Match *match, MatchEventKind kind, Side to, Score score, Micros now);

/* Sets the mark: the tick, on the receiving seat's clock, on which the flight starts. That fixes
 * the tick of the contact. */
void events_mark(Match *match, Tick start);
void events_unmark(Match *match);

/* Judges the contact, whose tick that seat has stepped, and begins the event that follows. */
void events_judge(Match *match, Micros now);
