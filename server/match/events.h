/* Begins, marks and judges a match's events. For match.c only. */
#pragma once

#include "server/match/match.h"

/* The event's number and birth are filled in. */
void events_begin(Match *match, MatchEvent event, Micros now);
void events_begin_serve(Match *match, MatchEventKind kind, Side to, Score score, Micros now);

/* The flight starts on that tick of the seat that it flies to. */
void events_mark(Match *match, Tick start);
void events_unmark(Match *match);

/* Judges the contact, whose tick that seat has stepped, and begins the event that follows. */
void events_judge(Match *match, Micros now);
