/* Names, scores, the computer's face and the ring during a match. They lie on the floor of the
 * court, and fade while the ball is in play. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/widgets.h"

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion);

/* The font's zero has a dot in it, which at a score's size would pass for the ball, so this spells
 * it with the letter O. */
Text spell_points(int points);
