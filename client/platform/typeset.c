/* Text is set in runs, each in the font that has its letters. A letter that no font has becomes a
 * placeholder. */
#include "client/platform/typeset.h"

#include "client/platform/faces.h"

#include <utf8proc.h>

enum { PLACEHOLDER = 0xFFFD };

static const SDL_Color WHITE = {255, 255, 255, 255};

typedef utf8proc_int32_t Letter;

/* A stretch of decoded text. */
typedef struct Span {
    const Letter *letters;
    int count;
} Span;

typedef struct Encoded {
    char text[4 * TYPESET_SIZE + 1];
} Encoded;

static Encoded encode(Span span) {
    Encoded encoded;
    uint8_t *at = (uint8_t *)encoded.text;
    for (int i = 0; i < span.count; i++) {
        at += utf8proc_encode_char(span.letters[i], at);
    }
    *at = '\0';
    return encoded;
}

static int decode(Fonts *fonts, const char *text, size_t length, Letter letters[TYPESET_SIZE]) {
    int count = 0;
    for (size_t at = 0; at < length && count < TYPESET_SIZE; count++) {
        Letter letter = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &letter);
        const bool drawable = size > 0 && fonts_for(fonts, (uint32_t)letter) != NULL;
        letters[count] = drawable ? letter : PLACEHOLDER;
        at += size > 0 ? (size_t)size : 1;
    }
    return count;
}

static TTF_Font *font_of(Fonts *fonts, Letter letter) {
    TTF_Font *font = letter < 0x80 ? NULL : fonts_for(fonts, (uint32_t)letter);
    return font != NULL ? font : fonts_own(fonts);
}

/* SDL_ttf joins and orders letters only if it is told their script and direction. */
static void set_script(TTF_Font *font, Letter first) {
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    /* These take 128 code points each, from U+0900. */
    static const char *const BLOCKS[] = {"Deva", "Beng", "Guru", "Gujr", "Orya", "Taml",
                                         "Telu", "Knda", "Mlym", "Sinh", "Thai", "Laoo"};
    const size_t block = (size_t)(first - 0x900) / 128;
    const int direction = utf8proc_get_property(first)->bidi_class;
    const bool arabic = direction == UTF8PROC_BIDI_CLASS_AL;
    const bool hebrew = direction == UTF8PROC_BIDI_CLASS_R;
    TTF_SetFontDirection(font, arabic || hebrew ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    TTF_SetFontScriptName(font, arabic                          ? "Arab"
                                : hebrew                        ? "Hebr"
                                : block < SDL_arraysize(BLOCKS) ? BLOCKS[block]
                                                                : "Zzzz");
#else
    (void)font;
    (void)first;
#endif
}

/* How many letters share the first one's font. A space between two of them does too, so that the
 * words of a right-to-left name keep their order. */
static int run_length(Fonts *fonts, Span span) {
    const TTF_Font *font = font_of(fonts, span.letters[0]);
    int count = 1;
    while (count < span.count) {
        const int next = count + (span.letters[count] == ' ' && count + 1 < span.count);
        if (font_of(fonts, span.letters[next]) != font) {
            break;
        }
        count = next + 1;
    }
    return count;
}

/* Returns the width of one line. With a surface, also draws the line there, with its top at `y`. */
static int set_line(Fonts *fonts, Span line, SDL_Surface *surface, int y) {
    int x = 0;
    while (line.count > 0) {
        const Span run = {line.letters, run_length(fonts, line)};
        TTF_Font *font = font_of(fonts, run.letters[0]);
        if (font != fonts_own(fonts)) {
            set_script(font, run.letters[0]);
        }
        const Encoded encoded = encode(run);
        SDL_Surface *drawn = surface ? TTF_RenderUTF8_Blended(font, encoded.text, WHITE) : NULL;
        if (drawn != NULL) {
            const int top = y + TTF_FontAscent(fonts_own(fonts)) - TTF_FontAscent(font);
            SDL_SetSurfaceBlendMode(drawn, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(drawn, NULL, surface, &(SDL_Rect){.x = x, .y = top});
            SDL_FreeSurface(drawn);
        }
        int width = 0;
        TTF_SizeUTF8(font, encoded.text, &width, NULL);
        x += width;
        line = (Span){line.letters + run.count, line.count - run.count};
    }
    return x;
}

int typeset_width(Fonts *fonts, int size, const char *text, size_t length) {
    Letter letters[TYPESET_SIZE];
    fonts_set_size(fonts, size);
    return set_line(fonts, (Span){letters, decode(fonts, text, length, letters)}, NULL, 0);
}

const Sprite *typeset(Fonts *fonts, const Lines *lines, Canvas *canvas, uint64_t key) {
    if (lines->width == 0) {
        return NULL;
    }
    fonts_set_size(fonts, lines->size);
    const int pitch = TTF_FontLineSkip(fonts_own(fonts));
    const int height = TTF_FontHeight(fonts_own(fonts)) + pitch * (lines->count - 1);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, lines->width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; surface != NULL && i < lines->count; i++) {
        Letter letters[TYPESET_SIZE];
        const Line line = lines->each[i];
        const int count = decode(fonts, lines->text + line.start, line.length, letters);
        set_line(fonts, (Span){letters, count}, surface, i * pitch);
    }
    return canvas_keep(canvas, key, surface);
}
