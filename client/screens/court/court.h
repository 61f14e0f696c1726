/* Draws a frame of a match, live or replayed. The calls come in this order, with whatever a screen
 * adds between them, so that words keep clear of each other and nothing hides the ball:
 *
 *     draw_court, the screen's controls, draw_scoreboard, draw_messages, draw_pieces
 *
 * A card takes the place of the middle three. Each leaves the layout view in force. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/court/floor.h"

/* At the end of a countdown, its digit fades for this long, and then the ball appears there. */
#define COUNTDOWN_HANDOVER_S 0.2F

/* The floor and the walls. */
void draw_court(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion);
/* The posted notices, the callout, and the centre line between them. */
void draw_messages(Ui *ui, const RenderState *render, const Effects *effects);
/* Ball and paddles, exactly where the frame has them. */
void draw_pieces(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion);

/* The pieces at any size. The left paddle is plain, and the right one is banded. */
void draw_paddle(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash);
void draw_halo(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash);
void draw_ball(Canvas *canvas, SDL_FPoint centre, float zoom, Color glow, float opacity);
