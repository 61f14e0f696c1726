#include "client/platform/canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARK_LIMIT = 1024,
    /* Above this many sprites, only those of the latest frame are kept. */
    SPRITES_KEPT = 768,
    SPRITE_LIMIT = SPRITES_KEPT + MARK_LIMIT,
    UNUSED_FRAMES_KEPT = 240,
    INDEX_SIZE = 4096,
};

/* The smallest layout unit under a finger, in the window's coordinates. */
static const float TOUCH_UNIT = 44.5F / CANVAS_TARGET;

struct Canvas {
    SDL_Window *window;
    Renderer *renderer;
    SDL_Point size;  /* in pixels */
    SDL_FRect court; /* in pixels */
    float scales[2]; /* pixels to a unit of each view */
    View view;
    Side bottom;
    bool touch;
    Box court_area; /* in layout units; empty for the whole window */
    float zoom;
    SDL_Rect clip; /* in pixels */
    float density; /* pixels to one of the window's coordinates */

    Mark marks[MARK_LIMIT];
    int mark_count;
    uint64_t frame_key, shown_key;
    unsigned frame;

    Sprite sprites[SPRITE_LIMIT];
    int sprite_count;
    /* A hash table by key, with linear probing. It has more slots than there can be sprites, so a
     * search always ends. */
    Sprite *index[INDEX_SIZE];
};

Canvas *canvas_create(SDL_Window *window) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    Renderer *renderer = canvas != NULL ? renderer_create(window) : NULL;
    if (renderer == NULL) {
        free(canvas);
        return NULL;
    }
    canvas->window = window;
    canvas->renderer = renderer;
    canvas->zoom = 1;
    canvas_begin(canvas);
    return canvas;
}

/* The slot that holds the sprite with this key, or else the empty one where it would go. */
static Sprite **find_slot(Canvas *canvas, uint64_t key) {
    size_t slot = (size_t)(key ^ key >> 32) % INDEX_SIZE;
    while (canvas->index[slot] != NULL && canvas->index[slot]->key != key) {
        slot = (slot + 1) % INDEX_SIZE;
    }
    return &canvas->index[slot];
}

static void drop_sprites_unused_for(Canvas *canvas, unsigned frames) {
    const int before = canvas->sprite_count;
    for (int i = canvas->sprite_count - 1; i >= 0; i--) {
        if (canvas->frame - canvas->sprites[i].used_in_frame >= frames) {
            renderer_free_image(canvas->renderer, canvas->sprites[i].image);
            canvas->sprites[i] = canvas->sprites[--canvas->sprite_count];
        }
    }
    if (canvas->sprite_count < before) {
        memset(canvas->index, 0, sizeof canvas->index);
        for (int i = 0; i < canvas->sprite_count; i++) {
            *find_slot(canvas, canvas->sprites[i].key) = &canvas->sprites[i];
        }
    }
}

void canvas_destroy(Canvas *canvas) {
    if (canvas != NULL) {
        drop_sprites_unused_for(canvas, 0);
        renderer_destroy(canvas->renderer);
        free(canvas);
    }
}

void canvas_invalidate(Canvas *canvas, bool textures_lost) {
    canvas->shown_key = 0;
    renderer_forget_frame(canvas->renderer);
    if (textures_lost) {
        drop_sprites_unused_for(canvas, 0);
        canvas->mark_count = 0;
    }
}

static float court_fit(float width, float height) {
    return height > width ? fminf(width / CANVAS_HEIGHT, height / CANVAS_WIDTH)
                          : fminf(width / CANVAS_WIDTH, height / CANVAS_HEIGHT);
}

static void fit_court(Canvas *canvas) {
    const float layout = canvas->scales[VIEW_LAYOUT];
    const Box asked = canvas->court_area;
    const SDL_FRect area =
        asked.w > 0
            ? (SDL_FRect){asked.x * layout, asked.y * layout, asked.w * layout, asked.h * layout}
            : (SDL_FRect){0, 0, (float)canvas->size.x, (float)canvas->size.y};
    const bool upright = area.h > area.w;
    const float fit = court_fit(area.w, area.h);
    const float width = fit * (upright ? (float)CANVAS_HEIGHT : (float)CANVAS_WIDTH);
    const float height = fit * (upright ? (float)CANVAS_WIDTH : (float)CANVAS_HEIGHT);
    canvas->scales[VIEW_COURT] = fit;
    canvas->court = (SDL_FRect){roundf(area.x + (area.w - width) / 2),
                                roundf(area.y + (area.h - height) / 2), width, height};
}

static void fit_views(Canvas *canvas) {
    const float fit = court_fit((float)canvas->size.x, (float)canvas->size.y);
    const bool for_fingers = canvas->touch || canvas->size.y > canvas->size.x;
    const float layout = canvas->zoom * fmaxf(fit, for_fingers ? TOUCH_UNIT * canvas->density : 0);
    if (layout != canvas->scales[VIEW_LAYOUT]) {
        canvas_invalidate(canvas, true);
    }
    canvas->scales[VIEW_LAYOUT] = layout;
    fit_court(canvas);
}

void canvas_set_court_area(Canvas *canvas, Box area) {
    canvas->court_area = area;
    fit_court(canvas);
}

void canvas_begin(Canvas *canvas) {
    SDL_Point size = renderer_size(canvas->renderer);
    size = (SDL_Point){SDL_max(1, size.x), SDL_max(1, size.y)};
    int window_width = size.x;
    SDL_GetWindowSize(canvas->window, &window_width, NULL);
    if (size.x != canvas->size.x || size.y != canvas->size.y) {
        canvas_invalidate(canvas, true);
    }
    canvas->size = size;
    canvas->density = (float)size.x / (float)SDL_max(1, window_width);
    fit_views(canvas);
    canvas->view = VIEW_LAYOUT;
    canvas->clip = (SDL_Rect){0, 0, size.x, size.y};
    canvas->mark_count = 0;
    canvas->frame_key = sprite_key(0, &size, sizeof size);
}

void canvas_present(Canvas *canvas, bool visible) {
    if (visible && canvas->frame_key != canvas->shown_key) {
        renderer_show(canvas->renderer, canvas->marks, canvas->mark_count);
        canvas->shown_key = canvas->frame_key;
    }
    drop_sprites_unused_for(canvas, canvas->sprite_count > SPRITES_KEPT ? 1 : UNUSED_FRAMES_KEPT);
    canvas->frame++;
}

void canvas_set_touch(Canvas *canvas, bool touch) {
    canvas->touch = touch;
}

void canvas_set_bottom(Canvas *canvas, Side side) {
    canvas->bottom = side == SIDE_RIGHT ? SIDE_RIGHT : SIDE_LEFT;
}

void canvas_set_view(Canvas *canvas, View view) {
    canvas->view = view;
}

void canvas_set_zoom(Canvas *canvas, float zoom) {
    canvas->zoom = zoom;
}

void canvas_set_clip(Canvas *canvas, Box box) {
    const View view = canvas->view;
    canvas->view = VIEW_LAYOUT;
    canvas->clip = canvas_pixels(canvas, box);
    canvas->view = view;
}

bool canvas_is_upright(const Canvas *canvas) {
    return canvas->court.h > canvas->court.w;
}

Side canvas_bottom(const Canvas *canvas) {
    return canvas->bottom;
}

static Box layout_box(const Canvas *canvas, SDL_FRect pixels) {
    const float scale = canvas->scales[VIEW_LAYOUT];
    return (Box){pixels.x / scale, pixels.y / scale, pixels.w / scale, pixels.h / scale};
}

Box canvas_bounds(const Canvas *canvas) {
    return layout_box(canvas, (SDL_FRect){0, 0, (float)canvas->size.x, (float)canvas->size.y});
}

Box canvas_court_box(const Canvas *canvas) {
    return layout_box(canvas, canvas->court);
}

/* Upright, the court's top wall is on the left for either player, so the same key goes left. */
static SDL_FPoint court_pixel(const Canvas *canvas, SDL_FPoint point) {
    if (canvas_is_upright(canvas)) {
        point =
            (SDL_FPoint){point.y, canvas->bottom == SIDE_LEFT ? CANVAS_WIDTH - point.x : point.x};
    }
    const float scale = canvas->scales[VIEW_COURT];
    return (SDL_FPoint){canvas->court.x + point.x * scale, canvas->court.y + point.y * scale};
}

SDL_FPoint canvas_from_court(const Canvas *canvas, SDL_FPoint point) {
    const SDL_FPoint pixel = court_pixel(canvas, point);
    const float scale = canvas->scales[VIEW_LAYOUT];
    return (SDL_FPoint){pixel.x / scale, pixel.y / scale};
}

SDL_FPoint canvas_to_court(const Canvas *canvas, SDL_FPoint point) {
    const float layout = canvas->scales[VIEW_LAYOUT];
    const float x = (point.x * layout - canvas->court.x) / canvas->scales[VIEW_COURT];
    const float y = (point.y * layout - canvas->court.y) / canvas->scales[VIEW_COURT];
    if (!canvas_is_upright(canvas)) {
        return (SDL_FPoint){x, y};
    }
    return (SDL_FPoint){canvas->bottom == SIDE_LEFT ? CANVAS_WIDTH - y : y, x};
}

SDL_FPoint canvas_from_window(const Canvas *canvas, int x, int y) {
    const float scale = canvas->density / canvas->scales[VIEW_LAYOUT];
    return (SDL_FPoint){(float)x * scale, (float)y * scale};
}

SDL_Rect canvas_to_window(const Canvas *canvas, Box box) {
    const float scale = canvas->scales[VIEW_LAYOUT] / canvas->density;
    return (SDL_Rect){(int)(box.x * scale), (int)(box.y * scale), (int)(box.w * scale),
                      (int)(box.h * scale)};
}

SDL_Point canvas_size(const Canvas *canvas) {
    return canvas->size;
}

float canvas_scale(const Canvas *canvas) {
    return canvas->scales[canvas->view];
}

bool canvas_is_turned(const Canvas *canvas) {
    return canvas->view == VIEW_COURT && canvas_is_upright(canvas);
}

SDL_FPoint canvas_pixel(const Canvas *canvas, SDL_FPoint point) {
    const float scale = canvas_scale(canvas);
    return canvas->view == VIEW_COURT ? court_pixel(canvas, point)
                                      : (SDL_FPoint){point.x * scale, point.y * scale};
}

SDL_Rect canvas_pixels(const Canvas *canvas, Box box) {
    const float scale = canvas_scale(canvas);
    const bool turned = canvas_is_turned(canvas);
    const SDL_FPoint start = canvas_pixel(canvas, (SDL_FPoint){box.x, box.y});
    const SDL_FPoint end = canvas_pixel(canvas, (SDL_FPoint){box.x + box.w, box.y + box.h});
    return (SDL_Rect){(int)lroundf(fminf(start.x, end.x)), (int)lroundf(fminf(start.y, end.y)),
                      (int)fmaxf(1, roundf((turned ? box.h : box.w) * scale)),
                      (int)fmaxf(1, roundf((turned ? box.w : box.h) * scale))};
}

static uint64_t mix_in(uint64_t key, uint64_t word) {
    key = (key ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return key ^ key >> 29;
}

/* Every mark and every text of every frame is hashed, so this takes eight bytes at a time. */
uint64_t sprite_key(uint64_t key, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t word = 0;
    for (; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        key = mix_in(key + 1, word);
    }
    /* The number of bytes that are left is part of the last word, so that zeros count. */
    word = size + 1;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | at[i];
    }
    return mix_in(key, word);
}

static void add_mark(Canvas *canvas, Mark mark) {
    if (mark.color.a > 0 && canvas->mark_count < MARK_LIMIT &&
        SDL_IntersectRect(&mark.place, &canvas->clip, &mark.seen)) {
        mark.key = sprite_key(mark.key, &mark.seen, sizeof mark.seen);
        mark.key = sprite_key(mark.key, &mark.place, sizeof mark.place);
        mark.key = sprite_key(mark.key, &mark.color, sizeof mark.color);
        canvas->marks[canvas->mark_count++] = mark;
        canvas->frame_key = sprite_key(canvas->frame_key, &mark.key, sizeof mark.key);
    }
}

void canvas_fill(Canvas *canvas, Box box, Color color) {
    add_mark(canvas, (Mark){.place = canvas_pixels(canvas, box), .color = color});
}

void canvas_sprite(Canvas *canvas, const Sprite *sprite, int x, int y, Color tint) {
    if (sprite != NULL) {
        add_mark(canvas, (Mark){sprite->image,
                                {x, y, sprite->width, sprite->height},
                                .color = tint,
                                .key = sprite->key});
    }
}

const Sprite *canvas_find(Canvas *canvas, uint64_t key) {
    Sprite *sprite = *find_slot(canvas, key);
    if (sprite != NULL) {
        sprite->used_in_frame = canvas->frame;
    }
    return sprite;
}

const Sprite *canvas_keep_image(Canvas *canvas, uint64_t key, Image *image, SDL_Point size) {
    if (image == NULL) {
        return NULL;
    }
    if (canvas->sprite_count == SPRITE_LIMIT) {
        renderer_free_image(canvas->renderer, image);
        return NULL;
    }
    Sprite *sprite = &canvas->sprites[canvas->sprite_count++];
    *sprite = (Sprite){image, size.x, size.y, key, canvas->frame};
    *find_slot(canvas, key) = sprite;
    return sprite;
}

const Sprite *canvas_keep(Canvas *canvas, uint64_t key, SDL_Surface *surface) {
    if (surface == NULL) {
        return NULL;
    }
    const SDL_Point size = {surface->w, surface->h};
    Image *image = renderer_copy_surface(canvas->renderer, surface);
    SDL_FreeSurface(surface);
    return canvas_keep_image(canvas, key, image, size);
}

Renderer *canvas_renderer(const Canvas *canvas) {
    return canvas->renderer;
}

static Uint8 mix(Uint8 from, Uint8 to, float share) {
    return (Uint8)lroundf((float)from + (float)(to - from) * SDL_clamp(share, 0.0F, 1.0F));
}

Color color_mix(Color from, Color to, float share) {
    return (Color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
                   mix(from.a, to.a, share)};
}
