/* A frame is a list of sprites: pictures made at the window's own resolution, kept while in use,
 * and tinted as they are copied. Nothing is ever scaled, so every size is sharp, and every renderer
 * gives the same picture. A frame that equals the one on the screen is not drawn again.
 *
 * Callers work in court units; the canvas keeps the court's shape, in the middle of the window. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };

typedef SDL_Color Color;
typedef SDL_FRect Box;

typedef struct Sprite {
    SDL_Texture *texture;
    int width, height; /* in pixels */
    uint64_t key;
    unsigned used_in_frame;
} Sprite;

typedef struct Canvas Canvas;

/* NULL when memory runs out. */
Canvas *canvas_create(SDL_Window *window);
void canvas_destroy(Canvas *canvas);

/* Starts the frame afresh, at the window's present size. */
void canvas_begin(Canvas *canvas);
/* Shows the frame, unless the window shows it already or cannot be seen. */
void canvas_present(Canvas *canvas, bool visible);
/* The window's contents, and perhaps its textures, were lost. */
void canvas_invalidate(Canvas *canvas, bool textures_lost);

/* Pixels to a court unit. */
float canvas_scale(const Canvas *canvas);
/* Between the window's coordinates, which the mouse uses, and court units. */
SDL_FPoint canvas_from_window(const Canvas *canvas, int x, int y);
SDL_Rect canvas_to_window(const Canvas *canvas, Box box);

/* The whole pixels that a box covers; at least one each way. */
SDL_Rect canvas_pixels(const Canvas *canvas, Box box);
void canvas_fill(Canvas *canvas, Box box, Color color);

/* Adds bytes to a key, which names a sprite by all that went into making it. Start from 0. */
uint64_t sprite_key(uint64_t key, const void *bytes, size_t size);
/* NULL if it is not kept. A sprite lasts until the frame is presented. */
const Sprite *canvas_find(Canvas *canvas, uint64_t key);
/* Keeps a picture as a sprite, and frees the surface. NULL if either is missing. */
const Sprite *canvas_keep(Canvas *canvas, uint64_t key, SDL_Surface *surface);
/* At a pixel of the court. NULL is harmless. */
void canvas_sprite(Canvas *canvas, const Sprite *sprite, int x, int y, Color tint);

static inline Color color_fade(Color color, float opacity) {
    color.a = (Uint8)((float)color.a * SDL_clamp(opacity, 0.0F, 1.0F));
    return color;
}

Color color_mix(Color from, Color to, float share);
