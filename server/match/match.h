/* The referee. It steps both paddles from inputs, judges each contact, and records the match as a
 * series of events. Each seat runs on its own clock: a player's ticks come in inputs, and the
 * computer's follow the server's time. The lobby decides who sits where; the referee knows only
 * whether a player or the computer moves each paddle. */
#pragma once

#include "server/match/match_state.h"

/* With the computer in both seats, and waiting. `rules` have been through rules_resolve. */
void match_open(Match *match, Rules rules, Level level, uint64_t seed, Micros now);
/* Sets `player_rating`. Call it before the first point. */
void match_expect(Match *match, int rating);

/* Changes the rules, which have been through rules_resolve. A finished match stays on view. One
 * that is being played is dropped, as by match_wait. */
void match_set_rules(Match *match, Rules rules, Micros now);

/* Each drops any rally unscored. match_start counts down from 0-0, match_resume from a stored
 * score, and match_serve_again from the score as it stands. match_wait stops play at 0-0, and
 * match_suspend at the score as it stands, for match_serve_again or match_end to follow. */
void match_start(Match *match, Micros now);
void match_resume(Match *match, Score score, Side to, Micros now);
void match_serve_again(Match *match, Micros now);
void match_wait(Match *match, Micros now);
void match_suspend(Match *match, Micros now);
void match_end(Match *match, Micros now);

/* The paddle changes hands where it stands. The computer also plays any ticks that are missing.
 * With two_players, both paddles change hands together. */
void match_give_seat(Match *match, Side side, Occupant occupant, Micros now);
/* While the ball is heading away from that seat, or between points. */
bool match_can_hand_back(const Match *match, Side side, Micros now);

/* Steps the paddle by a player's latest input, whose counters have not been widened. The contact
 * is judged by the next match_advance, except with two_players. */
void match_input(Match *match, Side side, const Input *input, Micros now);

/* While the match is frozen, the computer's clock stops and nobody is late. */
void match_freeze(Match *match, Micros since);
void match_unfreeze(Match *match, Micros now);

/* Plays the computer's ticks and judges what is due. Returns when something is next due. */
Micros match_advance(Match *match, Micros now);
