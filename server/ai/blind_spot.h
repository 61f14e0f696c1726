/* A rival's blind spot: the one kind of ball that it misreads far more than others. It is judged
 * from what the rival has seen, and the rival still corrects its misreading as the ball nears.
 *
 * The higher rivals cope with one such ball, and crack only when they come in a row. Anyone plays
 * the right shot now and then by chance, so this is what rewards a player who does it on purpose.
 */
#pragma once

#include "server/ai/ai.h"

/* Call when the ball has just been seen to turn, while Ai.plan is still the one for the flight
 * before. True if it will misread this flight. */
bool blind_spot_note_turn(Ai *ai);
/* Call with each look at the player's paddle. */
void blind_spot_note_glance(Ai *ai);
