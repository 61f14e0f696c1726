#include "client/platform/text.h"

#include "client/platform/assets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { TEXT_SIZE = 1024, PLACEHOLDER = 0xFFFD };

/* Shares of the font's size. */
static const float CAPITALS_MIDDLE = 0.626F;
static const float DIGIT_WIDTH = 0.64F;
static const float SMALLEST_FIT = 0.7F;

bool pen_open(Pen *pen, Canvas *canvas) {
    *pen = (Pen){.canvas = canvas};
    if (TTF_Init() == 0) {
        pen->font = TTF_OpenFontRW(SDL_RWFromConstMem(ASSET_FONT.bytes, ASSET_FONT.size), 1, 16);
    }
    if (pen->font != NULL) {
        TTF_SetFontHinting(pen->font, TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return pen->font != NULL;
}

void pen_close(Pen *pen) {
    if (pen->font != NULL) {
        TTF_CloseFont(pen->font);
    }
    TTF_Quit();
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t text_next(const char *text, size_t offset) {
    while (text[offset] != '\0' && continues_character(text[++offset])) {
    }
    return offset;
}

size_t text_previous(const char *text, size_t offset) {
    while (offset > 0 && continues_character(text[--offset])) {
    }
    return offset;
}

static void replace_missing(TTF_Font *font, const char *text, size_t size, char shown[TEXT_SIZE]) {
    size_t length = 0;
    for (size_t at = 0; at < size && length + 5 <= TEXT_SIZE; at = text_next(text, at)) {
        utf8proc_int32_t letter = 0;
        utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(size - at), &letter);
        if (letter < 0 || (letter != '\n' && !TTF_GlyphIsProvided32(font, (Uint32)letter))) {
            letter = PLACEHOLDER;
        }
        length += (size_t)utf8proc_encode_char(letter, (uint8_t *)shown + length);
    }
    shown[length] = '\0';
}

static void cut_to_width(TTF_Font *font, char shown[TEXT_SIZE], int width) {
    static const char ELLIPSIS[] = "…";
    int fitting = 0;
    int ellipsis_width = 0;
    TTF_SizeUTF8(font, ELLIPSIS, &ellipsis_width, NULL);
    TTF_MeasureUTF8(font, shown, width - ellipsis_width, NULL, &fitting);
    size_t end = 0;
    for (int i = 0; i < fitting; i++) {
        end = text_next(shown, end);
    }
    snprintf(shown + end, TEXT_SIZE - end, "%s", ELLIPSIS);
}

static void fit_to_width(TTF_Font *font, char shown[TEXT_SIZE], int size, int limit) {
    const int smallest = (int)((float)size * SMALLEST_FIT);
    int width = 0;
    while (TTF_SizeUTF8(font, shown, &width, NULL) == 0 && width > limit && size > smallest) {
        TTF_SetFontSize(font, --size);
    }
    if (width > limit) {
        cut_to_width(font, shown, limit);
    }
}

static int to_pixels(const Pen *pen, float units) {
    return (int)lroundf(units * canvas_scale(pen->canvas));
}

static const Sprite *text_sprite(const Pen *pen, TextStyle style, const char *text, size_t length) {
    const int size = SDL_max(1, to_pixels(pen, style.size));
    const int fit = to_pixels(pen, style.fit);
    const int wrap = to_pixels(pen, style.wrap);
    const int layout[] = {size, fit, wrap};
    const uint64_t key = sprite_key(sprite_key(0, layout, sizeof layout), text, length);
    const Sprite *sprite = canvas_find(pen->canvas, key);
    if (sprite != NULL || length == 0) {
        return sprite;
    }
    char shown[TEXT_SIZE];
    replace_missing(pen->font, text, length, shown);
    TTF_SetFontSize(pen->font, size);
    if (fit > 0) {
        fit_to_width(pen->font, shown, size, fit);
    }
    const Color white = {255, 255, 255, 255};
    return canvas_keep(pen->canvas, key,
                       wrap > 0
                           ? TTF_RenderUTF8_Blended_Wrapped(pen->font, shown, white, (Uint32)wrap)
                           : TTF_RenderUTF8_Blended(pen->font, shown, white));
}

/* Measures in pixels and, unless the colour is clear, draws from that corner. Spaced and tabular
 * text is set a letter at a time, and other text in one piece. */
static SDL_Point set_text(const Pen *pen, SDL_Point corner, TextStyle style, const char *text) {
    const bool by_letter = style.spacing > 0 || style.tabular;
    const int gap = to_pixels(pen, style.spacing);
    SDL_Point size = {0};
    for (size_t at = 0, end = 0; text[at] != '\0'; at = end) {
        end = by_letter ? text_next(text, at) : strlen(text);
        const Sprite *sprite = text_sprite(pen, style, text + at, end - at);
        if (sprite != NULL) {
            const bool in_cell = style.tabular && text[at] >= '0' && text[at] <= '9';
            const int width = in_cell ? to_pixels(pen, style.size * DIGIT_WIDTH) : sprite->width;
            canvas_sprite(pen->canvas, sprite, corner.x + size.x + (width - sprite->width) / 2,
                          corner.y, style.color);
            size.x += width + (text[end] != '\0' ? gap : 0);
            size.y = sprite->height;
        }
    }
    return size;
}

SDL_FPoint text_size(const Pen *pen, TextStyle style, const char *text) {
    style.color.a = 0;
    const SDL_Point size = set_text(pen, (SDL_Point){0}, style, text);
    const float scale = canvas_scale(pen->canvas);
    return (SDL_FPoint){(float)size.x / scale, (float)size.y / scale};
}

SDL_FPoint draw_text(const Pen *pen, float x, float y, TextStyle style, const char *text) {
    const SDL_FPoint size = text_size(pen, style, text);
    /* Text that shrank to fit has a lower line. */
    const float drawn_size = style.fit > 0 ? fminf(style.size, size.y / 1.183F) : style.size;
    const SDL_Point corner = {to_pixels(pen, x - size.x * (float)style.align / 2),
                              to_pixels(pen, y - drawn_size * CAPITALS_MIDDLE)};
    set_text(pen, corner, style, text);
    return size;
}

SDL_FPoint draw_textf(const Pen *pen, float x, float y, TextStyle style, const char *format, ...) {
    char text[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return draw_text(pen, x, y, style, text);
}
