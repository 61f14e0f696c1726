#include "client/screens/ui/qr_code.h"

#include "client/screens/ui/theme.h"

#include <qrencode.h>

enum { QUIET_MODULES = 4 };

static SDL_Surface *render_code(const QRcode *code, int pixels) {
    const int modules = code->width + 2 * QUIET_MODULES;
    const int pitch = SDL_max(1, pixels / modules);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, modules * pitch, modules * pitch, 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    if (surface == NULL) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, INK.r, INK.g, INK.b));
    const Uint32 dark = SDL_MapRGB(surface->format, NIGHT.r, NIGHT.g, NIGHT.b);
    for (int i = 0; i < code->width * code->width; i++) {
        if (code->data[i] & 1) {
            const SDL_Rect module = {(QUIET_MODULES + i % code->width) * pitch,
                                     (QUIET_MODULES + i / code->width) * pitch, pitch, pitch};
            SDL_FillRect(surface, &module, dark);
        }
    }
    return surface;
}

void draw_qr_code(Canvas *canvas, Box box, const char *text) {
    const SDL_Rect place = canvas_pixels(canvas, box);
    const int pixels = SDL_min(place.w, place.h);
    const uint64_t key = sprite_key(sprite_key(sprite_key(0, "QR", 2), &pixels, sizeof pixels),
                                    text, SDL_strlen(text));
    const Sprite *sprite = canvas_find(canvas, key);
    if (sprite == NULL) {
        QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, true);
        if (code == NULL) {
            return;
        }
        sprite = canvas_keep(canvas, key, render_code(code, pixels));
        QRcode_free(code);
    }
    if (sprite != NULL) {
        canvas_sprite(canvas, sprite, place.x + (place.w - sprite->width) / 2,
                      place.y + (place.h - sprite->height) / 2, WHITE);
    }
}
