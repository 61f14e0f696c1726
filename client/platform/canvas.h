/* The drawing surface. A frame is a list of sprites: images made at the window's own resolution,
 * kept while in use, and tinted as they are copied. Nothing is ever scaled, so every size is sharp,
 * and each of SDL's renderers gives the same pixels. A frame that equals the one on the screen is
 * not drawn again.
 *
 * Callers draw in one of two views. The layout view covers the whole window, whatever its shape.
 * The court view is the court, fitted in the middle, and turned when the window is upright. */
#pragma once

#include "client/platform/renderer.h"
#include "shared/game/court.h"

#include <SDL.h>
#include <stdbool.h>

/* The court's size, and the layout's in a desktop window of the same shape. */
enum { CANVAS_WIDTH = COURT_WIDTH / UNIT, CANVAS_HEIGHT = COURT_HEIGHT / UNIT };
/* A target of this many layout units is big enough for a finger: 44 CSS pixels. */
enum { CANVAS_TARGET = 54 };

typedef enum View { VIEW_LAYOUT, VIEW_COURT } View;

typedef SDL_Color Color;
typedef SDL_FRect Box;

typedef struct Sprite {
    Image *image;
    int width, height; /* in pixels */
    uint64_t key;
    unsigned used_in_frame;
} Sprite;

typedef struct Canvas Canvas;

/* NULL when memory runs out. */
Canvas *canvas_create(SDL_Window *window);
void canvas_destroy(Canvas *canvas);

/* Starts the frame afresh, at the window's present size, in the layout view. */
void canvas_begin(Canvas *canvas);
/* Shows the frame, unless the window shows it already or cannot be seen. */
void canvas_present(Canvas *canvas, bool visible);
/* The window's contents, and perhaps its textures, were lost. */
void canvas_invalidate(Canvas *canvas, bool textures_lost);

/* From the next frame on, a small window gets a smaller layout instead of smaller targets. An
 * upright window always does. */
void canvas_set_touch(Canvas *canvas, bool touch);
/* Whose end is at the bottom of an upright window, until changed. SIDE_NONE means the left's. */
void canvas_set_bottom(Canvas *canvas, Side side);
/* Fits the court in this part of the window, in layout units, until changed. An empty box is the
 * whole window. */
void canvas_set_court_area(Canvas *canvas, Box area);
void canvas_set_view(Canvas *canvas, View view);
/* Enlarges the layout view from the next frame on. It starts as 1. */
void canvas_set_zoom(Canvas *canvas, float zoom);
/* What is drawn from now on is cut to this box of the layout view. Each frame starts uncut. */
void canvas_set_clip(Canvas *canvas, Box box);

/* The court stands upright when its area is taller than it is wide. */
bool canvas_is_upright(const Canvas *canvas);
Side canvas_bottom(const Canvas *canvas);
/* The whole window, and the court's place in it, in layout units. */
Box canvas_bounds(const Canvas *canvas);
Box canvas_court_box(const Canvas *canvas);
/* Between court units and layout units. */
SDL_FPoint canvas_from_court(const Canvas *canvas, SDL_FPoint point);
SDL_FPoint canvas_to_court(const Canvas *canvas, SDL_FPoint point);
/* Between the window's coordinates, which the mouse uses, and layout units. */
SDL_FPoint canvas_from_window(const Canvas *canvas, int x, int y);
SDL_Rect canvas_to_window(const Canvas *canvas, Box box);

/* The window's size in pixels. */
SDL_Point canvas_size(const Canvas *canvas);
/* Pixels to a unit of the current view. */
float canvas_scale(const Canvas *canvas);
/* The current view has its axes swapped. */
bool canvas_is_turned(const Canvas *canvas);
/* Where a point of the current view falls, in pixels. */
SDL_FPoint canvas_pixel(const Canvas *canvas, SDL_FPoint point);
/* The whole pixels that a box of the current view covers; at least one each way. */
SDL_Rect canvas_pixels(const Canvas *canvas, Box box);
void canvas_fill(Canvas *canvas, Box box, Color color);

/* Adds bytes to a key, which names a sprite by all that went into making it. Start from 0. */
uint64_t sprite_key(uint64_t key, const void *bytes, size_t size);
/* NULL if it is not kept. A sprite lasts until the frame is presented. */
const Sprite *canvas_find(Canvas *canvas, uint64_t key);
/* Keeps an image as a sprite, and frees the surface. NULL if either is missing. */
const Sprite *canvas_keep(Canvas *canvas, uint64_t key, SDL_Surface *surface);
/* The same for an image that the canvas's renderer made, which the canvas then owns. */
const Sprite *canvas_keep_image(Canvas *canvas, uint64_t key, Image *image, SDL_Point size);
Renderer *canvas_renderer(const Canvas *canvas);
/* At a pixel of the window. NULL is harmless. */
void canvas_sprite(Canvas *canvas, const Sprite *sprite, int x, int y, Color tint);

static inline Color color_fade(Color color, float opacity) {
    color.a = (Uint8)((float)color.a * SDL_clamp(opacity, 0.0F, 1.0F));
    return color;
}

Color color_mix(Color from, Color to, float share);
