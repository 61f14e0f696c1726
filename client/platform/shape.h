/* Smooth-edged shapes. Ball, paddles, glows, rings, lines and panels are all one rounded box. */
#pragma once

#include "client/platform/canvas.h"

void draw_shape(Canvas *canvas, Shape shape, Color color);
void draw_disc(Canvas *canvas, SDL_FPoint centre, float radius, Color color);
/* With round ends. */
void draw_line(Canvas *canvas, SDL_FPoint from, SDL_FPoint to, float thickness, Color color);
/* An arrowhead that points along `heading`, whose length gives its size. */
void draw_chevron(Canvas *canvas, SDL_FPoint centre, SDL_FPoint heading, Color color);
/* With its edges on whole pixels. An outline of 0 fills it. */
void draw_panel(Canvas *canvas, Box box, float radius, float outline, Color color);
/* Covers the window with `base`, lit from each end of the court by a colour whose alpha is its
 * strength. */
void draw_backdrop(Canvas *canvas, Color base, Color left, Color right);
