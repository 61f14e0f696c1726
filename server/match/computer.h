/* A seat that the computer plays: its clock, and what it sees. For this folder only.
 *
 * On the computer's clock, flights follow each other with no gap, as they do on its opponent's
 * screen. That clock runs ahead of the server's by the opponent's round trip, so the computer's
 * contact reaches that screen before the ball does. Its view is old enough that it can play on for
 * a while without knowing what became of its own return; then it waits, and catches up. */
#pragma once

#include "server/match/match_state.h"

/* The computer takes the seat, or starts afresh in it, having seen nothing. */
void computer_restart(Match *match, Side side);

/* Places the newest event on the seat's clock. */
void computer_begin_event(Match *match, Side side, Micros now);
/* The newest event's flight starts on tick `start` of the seat that it flies to. */
void computer_note_mark(Match *match, Side side, Tick start);

/* The tick on which the newest event's flight starts. */
Tick computer_launch(const Match *match, Side side);

/* NEVER for a player's seat, and while the computer waits to hear from its opponent. */
Micros computer_next_tick_us(const Match *match, Side side);
Move computer_move(Match *match, Side side);
