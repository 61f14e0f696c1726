/* Names, scores and the computer's face during a match. They lie on the floor of the court, and
 * fade while the ball is in play. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/widgets.h"

enum { DIGITS_SIZE = 16 };

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion);

/* The font's zero has a dot in it, which at a score's size would pass for the ball, so this spells
 * it with the letter O. Returns the number of digits. */
int spell_points(int points, char digits[DIGITS_SIZE]);
