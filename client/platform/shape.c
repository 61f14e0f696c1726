#include "client/platform/shape.h"

#include <math.h>

static float to_quarter(float pixels) {
    return roundf(pixels * 4) / 4 + 0.0F; /* never -0, which would make another key */
}

/* From a point, relative to the centre of the unturned shape, to its edge; negative inside. */
static float distance_to_edge(const Shape *shape, float x, float y) {
    const float across = fabsf(x) - shape->width / 2 + shape->radius;
    const float down = fabsf(y) - shape->height / 2 + shape->radius;
    const float core =
        across > 0 && down > 0 ? sqrtf(across * across + down * down) : SDL_max(across, down);
    const float edge = core - shape->radius;
    return shape->outline > 0 ? fabsf(edge + shape->outline / 2) - shape->outline / 2 : edge;
}

/* White, with the shape as its opacity. The shape is in pixels, from the surface's corner. */
static SDL_Surface *paint_shape(const Shape *shape, int width, int height) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    const float cosine = cosf(shape->angle);
    const float sine = sinf(shape->angle);
    const float sharpness = 1 / (1 + 2 * shape->blur);
    for (int row = 0; surface != NULL && row < height; row++) {
        Uint32 *pixels = (Uint32 *)surface->pixels + (ptrdiff_t)row * width;
        const float y = (float)row + 0.5F - shape->y;
        for (int column = 0; column < width; column++) {
            const float x = (float)column + 0.5F - shape->x;
            const float edge =
                distance_to_edge(shape, x * cosine + y * sine, y * cosine - x * sine);
            float cover = SDL_clamp(0.5F - edge * sharpness, 0.0F, 1.0F);
            cover *= shape->blur > 0 ? cover * cover : 1; /* light falls off in a curve */
            pixels[column] = (Uint32)(cover * 255 + 0.25F) << 24 | 0xFFFFFF;
        }
    }
    return surface;
}

static void sprite_shape(Canvas *canvas, Shape shape, Color color) {
    if (color.a == 0) {
        return;
    }
    const float cosine = fabsf(cosf(shape.angle));
    const float sine = fabsf(sinf(shape.angle));
    const float reach_x = ceilf((shape.width * cosine + shape.height * sine) / 2 + shape.blur) + 1;
    const float reach_y = ceilf((shape.width * sine + shape.height * cosine) / 2 + shape.blur) + 1;
    const float left = floorf(shape.x) - reach_x;
    const float top = floorf(shape.y) - reach_y;
    shape.x -= left;
    shape.y -= top;
    const uint64_t key = sprite_key(0, &shape, sizeof shape);
    const Sprite *sprite = canvas_find(canvas, key);
    if (sprite == NULL) {
        const SDL_Point size = {2 * (int)reach_x + 1, 2 * (int)reach_y + 1};
        Image *image = renderer_make_shape(canvas_renderer(canvas), &shape);
        sprite = image != NULL ? canvas_keep_image(canvas, key, image, size)
                               : canvas_keep(canvas, key, paint_shape(&shape, size.x, size.y));
    }
    canvas_sprite(canvas, sprite, (int)left, (int)top, color);
}

void draw_shape(Canvas *canvas, Shape shape, Color color) {
    const float scale = canvas_scale(canvas);
    /* A soft edge hides whole-pixel steps, so it needs one sprite and not sixteen. */
    const bool soft = shape.blur > 8;
    const SDL_FPoint centre = canvas_pixel(canvas, (SDL_FPoint){shape.x, shape.y});
    const bool turned = canvas_is_turned(canvas);
    const bool mirrored = turned && canvas_bottom(canvas) == SIDE_RIGHT;
    sprite_shape(canvas,
                 (Shape){.x = soft ? roundf(centre.x) : to_quarter(centre.x),
                         .y = soft ? roundf(centre.y) : to_quarter(centre.y),
                         .width = to_quarter((turned ? shape.height : shape.width) * scale),
                         .height = to_quarter((turned ? shape.width : shape.height) * scale),
                         .radius = to_quarter(shape.radius * scale),
                         .outline = to_quarter(shape.outline * scale),
                         .blur = to_quarter(shape.blur * scale),
                         .angle = mirrored ? -shape.angle : shape.angle},
                 color);
}

void draw_disc(Canvas *canvas, SDL_FPoint centre, float radius, Color color) {
    draw_shape(canvas, (Shape){centre.x, centre.y, 2 * radius, 2 * radius, .radius = radius},
               color);
}

void draw_line(Canvas *canvas, SDL_FPoint from, SDL_FPoint to, float thickness, Color color) {
    const float across = to.x - from.x;
    const float down = to.y - from.y;
    /* The angle is rounded so that a line that only moves keeps its sprite. */
    draw_shape(canvas,
               (Shape){from.x + across / 2, from.y + down / 2, hypotf(across, down) + thickness,
                       thickness, .radius = thickness / 2,
                       .angle = roundf(atan2f(down, across) * 256) / 256},
               color);
}

void draw_chevron(Canvas *canvas, SDL_FPoint centre, SDL_FPoint heading, Color color) {
    const SDL_FPoint tip = {centre.x + heading.x / 2, centre.y + heading.y / 2};
    const SDL_FPoint base = {tip.x - heading.x, tip.y - heading.y};
    const float thickness = hypotf(heading.x, heading.y) * 0.42F;
    draw_line(canvas, (SDL_FPoint){base.x - heading.y, base.y + heading.x}, tip, thickness, color);
    draw_line(canvas, (SDL_FPoint){base.x + heading.y, base.y - heading.x}, tip, thickness, color);
}

void draw_panel(Canvas *canvas, Box box, float radius, float outline, Color color) {
    const float scale = canvas_scale(canvas);
    const SDL_Rect pixels = canvas_pixels(canvas, box);
    const float width = (float)pixels.w;
    const float height = (float)pixels.h;
    sprite_shape(canvas,
                 (Shape){(float)pixels.x + width / 2, (float)pixels.y + height / 2, width, height,
                         .radius = fminf(radius * scale, fminf(width, height) / 2),
                         .outline = outline > 0 ? fmaxf(1, roundf(outline * scale)) : 0},
                 color);
}

static Uint32 lit_channel(Uint8 base, Uint8 light, float strength, float grain) {
    return (Uint32)((float)base + (float)(light - base) * strength + grain);
}

/* The grain is an ordered dither, without which so dark a gradient shows bands. */
static SDL_Surface *paint_backdrop(int width, int height, const Color colors[3]) {
    static const float GRAIN[2][2] = {{0.125F, 0.625F}, {0.875F, 0.375F}};
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    const Color base = colors[0];
    for (int row = 0; surface != NULL && row < height; row++) {
        Uint32 *pixels = (Uint32 *)surface->pixels + (ptrdiff_t)row * width;
        const float down = 2 * (float)row / (float)height - 1;
        for (int column = 0; column < width; column++) {
            const float across = 2 * (float)column / (float)width - 1;
            const float x = height > width ? down : across;
            const float y = height > width ? across : down;
            const Color light = colors[x < 0 ? 1 : 2];
            const float strength = x * x * (1 - 0.75F * y * y) * (float)light.a / 255;
            const float grain = GRAIN[row & 1][column & 1];
            pixels[column] = lit_channel(base.r, light.r, strength, grain) << 16 |
                             lit_channel(base.g, light.g, strength, grain) << 8 |
                             lit_channel(base.b, light.b, strength, grain);
        }
    }
    return surface;
}

void draw_backdrop(Canvas *canvas, Color base, Color left, Color right) {
    const bool swapped = canvas_is_upright(canvas) && canvas_bottom(canvas) == SIDE_LEFT;
    const Color colors[] = {base, swapped ? right : left, swapped ? left : right};
    const uint64_t key = sprite_key(0, colors, sizeof colors);
    const Sprite *sprite = canvas_find(canvas, key);
    if (sprite == NULL) {
        const SDL_Point size = canvas_size(canvas);
        sprite = canvas_keep(canvas, key, paint_backdrop(size.x, size.y, colors));
    }
    canvas_sprite(canvas, sprite, 0, 0, (Color){255, 255, 255, 255});
}
