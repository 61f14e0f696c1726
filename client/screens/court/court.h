/* Draws a frame of a match, live or replayed, in two layers. Whatever a screen adds goes between
 * them, so that nothing hides the ball. */
#pragma once

#include "client/screens/court/effects.h"
#include "client/screens/ui/widgets.h"

/* At the end of a countdown, its digit fades for this long, and then the ball appears there. */
#define COUNTDOWN_HANDOVER_S 0.2F

/* Walls, lines, countdown, rally count, speed gauge and callouts. A callout keeps above
 * `notices_top`, in layout units. Both functions draw in the court view, and leave the layout view
 * in force. */
void draw_court(Ui *ui, const RenderState *render, const Effects *effects, float notices_top,
                bool reduced_motion);
/* Ball and paddles, exactly where the frame has them. */
void draw_pieces(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion);

/* The pieces at any size. The left paddle is plain, and the right one is banded. */
void draw_paddle(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash);
void draw_halo(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash);
void draw_ball(Canvas *canvas, SDL_FPoint centre, float zoom, Color glow, float opacity);
/* The ring of marks round the centre spot, one for each speed-up. */
void draw_gauge(Canvas *canvas, SDL_FPoint centre, float zoom, int lit, Color color);

/* Layout units to a court unit. */
float court_zoom(const Canvas *canvas);
