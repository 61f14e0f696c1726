/* Names and scores, during a match and after it. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/widgets.h"

enum { SUMMARY_WIDTH = 720, SUMMARY_HEIGHT = 290 };

/* The player's name or, for the computer's own seat, what it is. */
Name seat_title(const Name *name, Level level);
/* With a capital letter. */
const char *level_title(Level level);

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion);
/* The winner, the score, the longest rally and the top speed, from the top of `room`. */
void draw_summary(Ui *ui, Box room, const RenderState *render);
