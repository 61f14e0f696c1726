/* Keeps the canvas's images, and puts its frames on the screen. renderer.c does so through SDL, and
 * client/web/renderer.c through the browser's 2D canvas. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Renderer Renderer;
typedef struct Image Image;

/* One tinted image, or with no image one filled rectangle, of a frame. */
typedef struct Mark {
    Image *image;
    SDL_Rect place;
    SDL_Rect seen; /* the part of `place` that is drawn */
    SDL_Color color;
    uint64_t key; /* a hash of all that decides its pixels */
} Mark;

/* A rounded box. */
typedef struct Shape {
    float x, y; /* the centre, kept to a quarter of a pixel so that slow motion glides */
    float width, height;
    float radius;  /* of the corners */
    float outline; /* its thickness, inwards; 0 fills the shape */
    float blur;    /* how far the edge fades each way */
    float angle;   /* in radians, clockwise */
} Shape;

/* NULL when memory runs out. */
Renderer *renderer_create(SDL_Window *window);
void renderer_destroy(Renderer *renderer);
/* Of the window, in pixels. */
SDL_Point renderer_size(const Renderer *renderer);

/* Of a surface in ARGB8888 or RGB888, which it may spoil. Only a white image may be tinted. NULL on
 * failure. */
Image *renderer_copy_surface(Renderer *renderer, SDL_Surface *surface);
/* An image of a white shape, which is in pixels from the image's corner. NULL if the renderer
 * cannot draw that shape by itself, and so needs its pixels. */
Image *renderer_make_shape(Renderer *renderer, const Shape *shape);
void renderer_free_image(Renderer *renderer, Image *image);

/* Draws the marks in order, over black. */
void renderer_show(Renderer *renderer, const Mark *marks, int count);
/* The window may no longer hold the frame that was last shown. */
void renderer_forget_frame(Renderer *renderer);
