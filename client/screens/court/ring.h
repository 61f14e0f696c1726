/* The ring at the centre of the court: the countdown, and then the rally and the ball's speed. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/ui.h"

void draw_ring(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion);
