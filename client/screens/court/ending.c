#include "client/screens/court/ending.h"

#include "shared/game/random.h"

#include <math.h>

enum { CONFETTI = 160, ROCKETS = 9, ROCKET_SPARKS = 26, SHUTTERS = 12 };

static const float AT_REST_S = 6;

Ending ending_of(const RenderState *render) {
    if (render->winner == SIDE_NONE || render->own == SIDE_NONE ||
        rules_are_endless(render->rules)) {
        return ENDING_PLAIN;
    }
    return render->winner == render->own || render->own_both ? ENDING_WIN : ENDING_LOSS;
}

static float draw_share(Random *random) {
    return (float)random_between(random, 0, 1000) / 1000;
}

/* Thrown up from both bottom corners. Each piece is a plain rectangle that narrows as it turns. */
static void draw_confetti(Ui *ui, Color color, float seconds) {
    const Color colors[] = {color, GOLD, color, INK};
    const Box window = ui->bounds;
    Random random = {1};
    for (int i = 0; i < CONFETTI; i++) {
        const float age = seconds - 0.5F * draw_share(&random);
        const float reach = 0.62F * window.w * draw_share(&random);
        const float rise = window.h * (0.55F + 0.85F * draw_share(&random));
        const float spin = 5 + 7 * draw_share(&random);
        const float thrown = 1 - expf(-3 * age);
        const float x = reach * thrown + 14 * sinf(0.4F * spin * age);
        const float y = window.h * (1 + 0.28F * age) - rise * thrown;
        const float height = 2 + 11 * fabsf(cosf(spin * age));
        if (age > 0 && y < window.h) {
            canvas_fill(ui->canvas, (Box){i % 2 ? x : window.w - x, y - height / 2, 9, height},
                        colors[i / 2 % 4]);
        }
    }
}

/* The opacity of a sunburst at that offset from its centre. Squaring the direction as a complex
 * number doubles its angle, so four squarings give sixteen rays without any trigonometry. */
static Uint32 sunburst_pixel(float x, float y, float reach) {
    const float distance = sqrtf(x * x + y * y);
    x /= distance;
    y /= distance;
    for (int doubling = 0; doubling < 4; doubling++) {
        const float across = x * x - y * y;
        y = 2 * x * y;
        x = across;
    }
    const float ray = SDL_clamp(0.5F + x * distance / 16, 0.0F, 1.0F);
    const float light = (0.3F + 0.7F * ray) * (1 - 0.85F * distance / reach);
    return (Uint32)(255 * light) << 24 | 0xFFFFFF;
}

static SDL_Surface *paint_sunburst(SDL_Point size) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_ARGB8888);
    const SDL_FPoint centre = {(float)size.x / 2, (float)size.y / 2};
    const float reach = hypotf(centre.x, centre.y);
    for (int row = 0; surface != NULL && 2 * row < size.y; row++) {
        Uint32 *upper = (Uint32 *)surface->pixels + (ptrdiff_t)row * size.x;
        Uint32 *lower = (Uint32 *)surface->pixels + (ptrdiff_t)(size.y - 1 - row) * size.x;
        for (int left = 0, right = size.x - 1; left <= right; left++, right--) {
            upper[left] = upper[right] = lower[left] = lower[right] =
                sunburst_pixel(centre.x - (float)left, centre.y - (float)row, reach);
        }
    }
    return surface;
}

static void draw_sunburst(Canvas *canvas, Color color) {
    const SDL_Point size = canvas_size(canvas);
    const uint64_t key = sprite_key(sprite_key(0, "sunburst", 8), &size, sizeof size);
    const Sprite *sprite = canvas_find(canvas, key);
    canvas_sprite(canvas, sprite != NULL ? sprite : canvas_keep(canvas, key, paint_sunburst(size)),
                  0, 0, color);
}

static void draw_fireworks(Ui *ui, Color color, float seconds) {
    Random random = {2};
    for (int rocket = 0; rocket < ROCKETS; rocket++) {
        const float inset = ui->bounds.w * (0.05F + 0.16F * draw_share(&random));
        const SDL_FPoint at = {rocket % 2 ? inset : ui->bounds.w - inset,
                               ui->bounds.h * (0.06F + 0.8F * draw_share(&random))};
        const float age = (seconds - 0.4F * (float)rocket) / 1.3F;
        for (int spark = 0; age > 0 && age < 1 && spark < ROCKET_SPARKS; spark++) {
            const float angle = 2 * (float)M_PI * (float)spark / ROCKET_SPARKS;
            const float distance = (spark % 2 ? 150.0F : 100.0F) * (1 - expf(-5 * age));
            const Box box = {at.x + distance * cosf(angle),
                             at.y + distance * sinf(angle) + 50 * age * age, 8, 8};
            draw_panel(ui->canvas, box, 4, 0, color_fade(spark % 2 ? INK : color, 2 - 2 * age));
        }
    }
}

/* A shutter comes down, slat by slat. */
static void draw_shutter(Ui *ui, float seconds) {
    const float pitch = ui->bounds.h / SHUTTERS;
    for (int slat = 0; slat < SHUTTERS; slat++) {
        const float closed = SDL_clamp((seconds - 0.25F - 0.05F * (float)slat) / 0.3F, 0.0F, 1.0F);
        if (closed > 0) {
            canvas_fill(ui->canvas,
                        (Box){0, pitch * (float)slat, ui->bounds.w, closed * (pitch - 4)},
                        (Color){16, 4, 12, 215});
        }
    }
}

void draw_ending(Ui *ui, Ending ending, const RenderState *render, float seconds,
                 bool reduced_motion) {
    seconds = reduced_motion ? AT_REST_S : seconds;
    if (ending == ENDING_WIN) {
        const Color color = seat_color(render, render->winner);
        canvas_fill(ui->canvas, ui->bounds, color_fade(color, 0.13F * fminf(4 * seconds, 1)));
        draw_confetti(ui, color, seconds);
    } else if (ending == ENDING_LOSS) {
        draw_shutter(ui, seconds);
    } else if (ending == ENDING_TRIUMPH) {
        const float risen = SDL_clamp((seconds - 0.2F) / 0.5F, 0.0F, 1.0F);
        canvas_fill(ui->canvas, ui->bounds, color_fade((Color){54, 14, 48, 235}, risen));
        draw_sunburst(ui->canvas, color_fade((Color){255, 176, 46, 235}, risen));
        draw_fireworks(ui, seat_color(render, SIDE_RIGHT), seconds);
    }
}
