#include "client/platform/renderer.h"

#include "client/platform/damage.h"

#include <stdlib.h>

struct Renderer {
    SDL_Window *window;
    SDL_Renderer *sdl;
    bool in_software; /* so the window's surface keeps its pixels from one frame to the next */
    Tiles shown_tiles;
};

Renderer *renderer_create(SDL_Window *window) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer != NULL) {
        renderer->window = window;
        renderer->sdl = SDL_GetRenderer(window);
        SDL_RendererInfo info = {0};
        SDL_GetRendererInfo(renderer->sdl, &info);
        renderer->in_software = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    }
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    free(renderer);
}

SDL_Point renderer_size(const Renderer *renderer) {
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(renderer->sdl, &size.x, &size.y);
    return size;
}

Image *renderer_copy_surface(Renderer *renderer, SDL_Surface *surface) {
    return (Image *)SDL_CreateTextureFromSurface(renderer->sdl, surface);
}

Image *renderer_make_shape(Renderer *renderer, const Shape *shape) {
    (void)renderer, (void)shape;
    return NULL;
}

void renderer_free_image(Renderer *renderer, Image *image) {
    (void)renderer;
    SDL_DestroyTexture((SDL_Texture *)image);
}

static void draw_mark(SDL_Renderer *sdl, const Mark *mark) {
    const SDL_Color color = mark->color;
    SDL_Texture *texture = (SDL_Texture *)mark->image;
    if (texture == NULL) {
        /* In software, a fill that is not blended is many times faster. */
        SDL_SetRenderDrawBlendMode(sdl, color.a == SDL_ALPHA_OPAQUE ? SDL_BLENDMODE_NONE
                                                                    : SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(sdl, &mark->seen);
        return;
    }
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    const SDL_Rect part = {mark->seen.x - mark->place.x, mark->seen.y - mark->place.y, mark->seen.w,
                           mark->seen.h};
    SDL_RenderCopy(sdl, texture, &part, &mark->seen);
}

static void show_all(Renderer *renderer, const Mark *marks, int count) {
    SDL_SetRenderDrawColor(renderer->sdl, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer->sdl);
    for (int i = 0; i < count; i++) {
        draw_mark(renderer->sdl, &marks[i]);
    }
    SDL_RenderPresent(renderer->sdl);
}

static void show_changes(Renderer *renderer, const Mark *marks, int count) {
    Tiles tiles = {.window_size = renderer_size(renderer)};
    for (int i = 0; i < count; i++) {
        tiles_add(&tiles, marks[i].seen, marks[i].key);
    }
    SDL_Rect damage[DAMAGE_LIMIT];
    const int areas = tiles_damage(&renderer->shown_tiles, &tiles, damage);
    for (const SDL_Rect *area = damage; area < damage + areas; area++) {
        SDL_RenderSetClipRect(renderer->sdl, area);
        draw_mark(renderer->sdl, &(Mark){.seen = *area, .color.a = SDL_ALPHA_OPAQUE});
        for (int i = 0; i < count; i++) {
            if (SDL_HasIntersection(area, &marks[i].seen)) {
                draw_mark(renderer->sdl, &marks[i]);
            }
        }
    }
    SDL_RenderSetClipRect(renderer->sdl, NULL);
    SDL_RenderFlush(renderer->sdl);
    SDL_UpdateWindowSurfaceRects(renderer->window, damage, areas);
    renderer->shown_tiles = tiles;
}

void renderer_show(Renderer *renderer, const Mark *marks, int count) {
    if (renderer->in_software) {
        show_changes(renderer, marks, count);
    } else {
        show_all(renderer, marks, count);
    }
}

void renderer_forget_frame(Renderer *renderer) {
    renderer->shown_tiles.window_size = (SDL_Point){0};
}
