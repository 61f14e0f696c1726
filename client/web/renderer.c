/* The browser's 2D canvas draws the page. It needs no WebGL, and draws text and sharp-edged shapes
 * by itself, so that only soft or unusual images are painted pixel by pixel. */
#include "client/web/image.h"

#include <stdlib.h>

struct Renderer {
    SDL_Window *window;
};

struct Image {
    BrowserImage id;
};

Renderer *renderer_create(SDL_Window *window) {
    Renderer *renderer = malloc(sizeof *renderer);
    if (renderer != NULL) {
        renderer->window = window;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    free(renderer);
}

SDL_Point renderer_size(const Renderer *renderer) {
    SDL_Point size = {0};
    SDL_GetWindowSizeInPixels(renderer->window, &size.x, &size.y);
    return size;
}

Image *image_adopt(BrowserImage id) {
    Image *image = malloc(sizeof *image);
    if (image == NULL) {
        browser_image_free(id);
        return NULL;
    }
    image->id = id;
    return image;
}

Image *renderer_copy_surface(Renderer *renderer, SDL_Surface *surface) {
    (void)renderer;
    /* The browser takes red in the lowest byte, where the surface has blue. */
    const Uint32 opaque = surface->format->Amask == 0 ? 0xFF000000 : 0;
    Uint32 *pixels = surface->pixels;
    for (Uint32 *at = pixels; at < pixels + (ptrdiff_t)surface->w * surface->h; at++) {
        *at = opaque | (*at & 0xFF00FF00) | (*at & 0xFF) << 16 | (*at >> 16 & 0xFF);
    }
    return image_adopt(browser_image_of_pixels(pixels, surface->w, surface->h));
}

Image *renderer_make_shape(Renderer *renderer, const Shape *shape) {
    (void)renderer;
    if (shape->blur > 0) {
        return NULL;
    }
    return image_adopt(browser_image_of_box(shape->x, shape->y, shape->width, shape->height,
                                            shape->radius, shape->outline, shape->angle));
}

void renderer_free_image(Renderer *renderer, Image *image) {
    (void)renderer;
    browser_image_free(image->id);
    free(image);
}

static void draw_mark(const Mark *mark) {
    const SDL_Rect seen = mark->seen;
    const int rgb = mark->color.r << 16 | mark->color.g << 8 | mark->color.b;
    if (mark->image == NULL) {
        browser_draw_rectangle(seen.x, seen.y, seen.w, seen.h, rgb, mark->color.a);
        return;
    }
    const bool cut = !SDL_RectEquals(&seen, &mark->place);
    if (cut) {
        browser_clip_begin(seen.x, seen.y, seen.w, seen.h);
    }
    browser_draw_image(mark->image->id, mark->place.x, mark->place.y, rgb, mark->color.a);
    if (cut) {
        browser_clip_end();
    }
}

void renderer_show(Renderer *renderer, const Mark *marks, int count) {
    (void)renderer;
    browser_draw_begin();
    for (int i = 0; i < count; i++) {
        draw_mark(&marks[i]);
    }
}

void renderer_forget_frame(Renderer *renderer) {
    (void)renderer;
}
