/* What the computer gives away during a rally: the name of its state and, for a rival, where its
 * return will land or what has rattled it. */
#pragma once

#include "client/screens/court/floor.h"
#include "client/session/render_state.h"

/* Each box is one line of text, with no height. Words that do not fit are left out. */
void draw_tell(Ui *ui, const RenderState *render, Side side, Align align, Box state_line,
               Box tell_line);

/* Lights the half of the player's own end that a rival is aiming at, so that the tell can be taken
 * in without looking away from the ball. In the court view. */
void draw_told_half(Canvas *canvas, const RenderState *render);
