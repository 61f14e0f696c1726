#include "client/platform/canvas.h"

#include <math.h>
#include <stdlib.h>

enum {
    MARK_LIMIT = 1024,
    /* Above this many sprites, only those of the latest frame are kept. */
    SPRITES_KEPT = 768,
    SPRITE_LIMIT = SPRITES_KEPT + MARK_LIMIT,
    UNUSED_FRAMES_KEPT = 240,
};

/* One sprite, or one filled rectangle, of a frame. */
typedef struct Mark {
    SDL_Texture *texture;
    SDL_Rect place;
    Color color;
} Mark;

struct Canvas {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Rect court; /* in the window's pixels */
    float scale;
    float density; /* pixels to one of the window's coordinates */

    Mark marks[MARK_LIMIT];
    int mark_count;
    uint64_t frame_key, shown_key;
    unsigned frame;

    Sprite sprites[SPRITE_LIMIT];
    int sprite_count;
};

Canvas *canvas_create(SDL_Window *window) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas != NULL) {
        canvas->window = window;
        canvas->renderer = SDL_GetRenderer(window);
        canvas_begin(canvas);
    }
    return canvas;
}

static void drop_sprites_unused_for(Canvas *canvas, unsigned frames) {
    for (int i = canvas->sprite_count - 1; i >= 0; i--) {
        if (canvas->frame - canvas->sprites[i].used_in_frame >= frames) {
            SDL_DestroyTexture(canvas->sprites[i].texture);
            canvas->sprites[i] = canvas->sprites[--canvas->sprite_count];
        }
    }
}

void canvas_destroy(Canvas *canvas) {
    if (canvas != NULL) {
        drop_sprites_unused_for(canvas, 0);
        free(canvas);
    }
}

void canvas_invalidate(Canvas *canvas, bool textures_lost) {
    canvas->shown_key = 0;
    if (textures_lost) {
        drop_sprites_unused_for(canvas, 0);
        canvas->mark_count = 0;
    }
}

void canvas_begin(Canvas *canvas) {
    SDL_Point size = {CANVAS_WIDTH, CANVAS_HEIGHT};
    SDL_GetRendererOutputSize(canvas->renderer, &size.x, &size.y);
    int window_width = size.x;
    SDL_GetWindowSize(canvas->window, &window_width, NULL);
    canvas->density = (float)size.x / (float)window_width;

    const float scale = fminf((float)size.x / CANVAS_WIDTH, (float)size.y / CANVAS_HEIGHT);
    if (scale != canvas->scale) {
        canvas_invalidate(canvas, true);
    }
    canvas->scale = scale;
    canvas->court = canvas_pixels(canvas, (Box){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT});
    canvas->court.x = (size.x - canvas->court.w) / 2;
    canvas->court.y = (size.y - canvas->court.h) / 2;
    canvas->mark_count = 0;
    canvas->frame_key = sprite_key(0, &size, sizeof size);
}

static void draw_mark(SDL_Renderer *renderer, const Mark *mark) {
    const Color color = mark->color;
    if (mark->texture == NULL) {
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(renderer, &mark->place);
        return;
    }
    SDL_SetTextureColorMod(mark->texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(mark->texture, color.a);
    SDL_RenderCopy(renderer, mark->texture, NULL, &mark->place);
}

void canvas_present(Canvas *canvas, bool visible) {
    SDL_Renderer *renderer = canvas->renderer;
    if (visible && canvas->frame_key != canvas->shown_key) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer);
        SDL_RenderSetViewport(renderer, &canvas->court);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        for (int i = 0; i < canvas->mark_count; i++) {
            draw_mark(renderer, &canvas->marks[i]);
        }
        SDL_RenderPresent(renderer);
        canvas->shown_key = canvas->frame_key;
    }
    drop_sprites_unused_for(canvas, canvas->sprite_count > SPRITES_KEPT ? 1 : UNUSED_FRAMES_KEPT);
    canvas->frame++;
}

float canvas_scale(const Canvas *canvas) {
    return canvas->scale;
}

SDL_FPoint canvas_from_window(const Canvas *canvas, int x, int y) {
    return (SDL_FPoint){((float)x * canvas->density - (float)canvas->court.x) / canvas->scale,
                        ((float)y * canvas->density - (float)canvas->court.y) / canvas->scale};
}

SDL_Rect canvas_to_window(const Canvas *canvas, Box box) {
    const SDL_Rect pixels = canvas_pixels(canvas, box);
    const float density = canvas->density;
    return (SDL_Rect){(int)((float)(pixels.x + canvas->court.x) / density),
                      (int)((float)(pixels.y + canvas->court.y) / density),
                      (int)((float)pixels.w / density), (int)((float)pixels.h / density)};
}

SDL_Rect canvas_pixels(const Canvas *canvas, Box box) {
    const float scale = canvas->scale;
    return (SDL_Rect){(int)lroundf(box.x * scale), (int)lroundf(box.y * scale),
                      (int)fmaxf(1, roundf(box.w * scale)), (int)fmaxf(1, roundf(box.h * scale))};
}

/* FNV-1a. */
uint64_t sprite_key(uint64_t key, const void *bytes, size_t size) {
    key ^= UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < size; i++) {
        key = (key ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
    return key;
}

static void add_mark(Canvas *canvas, Mark mark, uint64_t key) {
    if (mark.color.a > 0 && canvas->mark_count < MARK_LIMIT) {
        canvas->marks[canvas->mark_count++] = mark;
        canvas->frame_key = sprite_key(canvas->frame_key ^ key, &mark.place, sizeof mark.place);
        canvas->frame_key = sprite_key(canvas->frame_key, &mark.color, sizeof mark.color);
    }
}

void canvas_fill(Canvas *canvas, Box box, Color color) {
    add_mark(canvas, (Mark){.place = canvas_pixels(canvas, box), .color = color}, 0);
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite, int x, int y, Color tint) {
    if (sprite != NULL) {
        add_mark(canvas, (Mark){sprite->texture, {x, y, sprite->width, sprite->height}, tint},
                 sprite->key);
    }
}

const Sprite *canvas_find(Canvas *canvas, uint64_t key) {
    for (int i = 0; i < canvas->sprite_count; i++) {
        if (canvas->sprites[i].key == key) {
            canvas->sprites[i].used_in_frame = canvas->frame;
            return &canvas->sprites[i];
        }
    }
    return NULL;
}

const Sprite *canvas_keep(Canvas *canvas, uint64_t key, SDL_Surface *surface) {
    Sprite *sprite = NULL;
    if (surface != NULL && canvas->sprite_count < SPRITE_LIMIT) {
        SDL_Texture *texture = SDL_CreateTextureFromSurface(canvas->renderer, surface);
        if (texture != NULL) {
            sprite = &canvas->sprites[canvas->sprite_count++];
            *sprite = (Sprite){texture, surface->w, surface->h, key, canvas->frame};
        }
    }
    SDL_FreeSurface(surface);
    return sprite;
}

static Uint8 mix(Uint8 from, Uint8 to, float share) {
    return (Uint8)lroundf((float)from + (float)(to - from) * SDL_clamp(share, 0.0F, 1.0F));
}

Color color_mix(Color from, Color to, float share) {
    return (Color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
                   mix(from.a, to.a, share)};
}
