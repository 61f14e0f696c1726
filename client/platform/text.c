#include "client/platform/text.h"

#include "client/platform/lines.h"

#include <math.h>
#include <string.h>

/* Shares of the font's size. */
static const float CAPITALS_MIDDLE = 0.626F;
static const float DIGIT_WIDTH = 0.64F;

bool pen_open(Pen *pen, Canvas *canvas) {
    *pen = (Pen){canvas, fonts_open()};
    return pen->fonts != NULL;
}

void pen_close(Pen *pen) {
    fonts_close(pen->fonts);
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

static int to_pixels(const Pen *pen, float units) {
    return units == 0 ? 0 : (int)lroundf(units * canvas_scale(pen->canvas));
}

static bool is_ascii(const char *text, size_t length) {
    while (length > 0 && (unsigned char)text[length - 1] < 0x80) {
        length--;
    }
    return length == 0;
}

static const Sprite *text_sprite(const Pen *pen, TextStyle style, const char *text, size_t length) {
    const TextLayout layout = {SDL_max(1, to_pixels(pen, style.size)), to_pixels(pen, style.fit),
                               to_pixels(pen, style.wrap),
                               style.wrap > 0 ? style.align : ALIGN_LEFT};
    uint64_t key = sprite_key(sprite_key(0, &layout, sizeof layout), text, length);
    if (!is_ascii(text, length)) {
        const int generation = fonts_generation(pen->fonts);
        key = sprite_key(key, &generation, sizeof generation);
    }
    const Sprite *sprite = canvas_find(pen->canvas, key);
    if (sprite != NULL || length == 0) {
        return sprite;
    }
    const Lines lines = lines_lay_out(pen->fonts, layout, text, length);
    return typeset(pen->fonts, &lines, pen->canvas, key);
}

/* True unless the text has letters that may join, stack or run from the right. Those are U+0300 to
 * U+033F, which are accents, and U+0580 to U+1FFF, from Hebrew to Khmer. */
static bool letters_stand_alone(const char *text) {
    for (; *text != '\0'; text++) {
        const unsigned char first = (unsigned char)*text;
        if (first == 0xCC || (first >= 0xD6 && first <= 0xE1)) {
            return false;
        }
    }
    return true;
}

/* Measures in pixels and, unless the colour is clear, draws from that corner. Spaced and tabular
 * text is set a letter at a time, and other text in one piece. */
static SDL_Point set_text(const Pen *pen, SDL_Point corner, TextStyle style, const char *text) {
    const bool by_letter = (style.spacing > 0 || style.tabular) && letters_stand_alone(text);
    const int gap = to_pixels(pen, style.spacing);
    SDL_Point size = {0};
    for (size_t at = 0, end = 0; text[at] != '\0'; at = end) {
        end = by_letter ? text_next(text, at) : strlen(text);
        const Sprite *sprite = text_sprite(pen, style, text + at, end - at);
        if (sprite != NULL) {
            const bool in_cell = by_letter && style.tabular && text[at] >= '0' && text[at] <= '9';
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

Stretches text_stretches(const Pen *pen, float size, const char *text, size_t from, size_t to) {
    Stretches stretches =
        typeset_stretches(pen->fonts, SDL_max(1, to_pixels(pen, size)), text, from, to);
    for (Stretch *stretch = stretches.each; stretch < stretches.each + stretches.count; stretch++) {
        stretch->begin /= canvas_scale(pen->canvas);
        stretch->end /= canvas_scale(pen->canvas);
    }
    return stretches;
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
