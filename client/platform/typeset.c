#include "client/platform/typeset.h"

#include "client/platform/system.h"

#include <utf8proc.h>

enum { PLACEHOLDER = 0xFFFD, ELLIPSIS = 0x2026, LINE_LIMIT = 32 };

static const float SMALLEST_FIT = 0.7F; /* of the font's size */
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

/* Leaves room for an ellipsis. */
static int decode(Fonts *fonts, const char *text, size_t length, Letter letters[TYPESET_SIZE]) {
    int count = 0;
    for (size_t at = 0; at < length && count < TYPESET_SIZE - 1; count++) {
        Letter letter = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &letter);
        const bool drawable = letter == '\n' || (size > 0 && fonts_for(fonts, (uint32_t)letter));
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

static int width_of(Fonts *fonts, Span line) {
    return set_line(fonts, line, NULL, 0);
}

/* How many letters fit in the width. */
static int fitting(Fonts *fonts, Span span, int width) {
    int low = 0;
    for (int high = span.count; low < high;) {
        const int middle = (low + high + 1) / 2;
        if (width_of(fonts, (Span){span.letters, middle}) <= width) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* Shrinks the fonts and then, if need be, cuts the text short. Returns its new length. */
static int fit_to_width(Fonts *fonts, TextLayout layout, Letter *letters, int count) {
    const int smallest = (int)((float)layout.size * SMALLEST_FIT);
    for (int size = layout.size; width_of(fonts, (Span){letters, count}) > layout.fit;) {
        if (size <= SDL_max(1, smallest)) {
            const int room = layout.fit - width_of(fonts, (Span){&(Letter){ELLIPSIS}, 1});
            count = fitting(fonts, (Span){letters, count}, room);
            letters[count] = ELLIPSIS;
            return count + 1;
        }
        fonts_set_size(fonts, --size);
    }
    return count;
}

/* Takes one line off the front of `rest`: up to a line break, or the last space that fits. */
static Span take_line(Fonts *fonts, Span *rest, int wrap) {
    Span line = {rest->letters, 0};
    while (line.count < rest->count && line.letters[line.count] != '\n') {
        line.count++;
    }
    const int fit = wrap > 0 ? SDL_max(1, fitting(fonts, line, wrap)) : line.count;
    if (fit < line.count) {
        int space = fit;
        while (space > 0 && line.letters[space] != ' ') {
            space--;
        }
        line.count = space > 0 ? space : fit;
    }
    const bool at_gap = line.count < rest->count && line.letters[line.count] <= ' ';
    *rest = (Span){rest->letters + line.count + at_gap, rest->count - line.count - at_gap};
    return line;
}

static SDL_Surface *set_mixed(Fonts *fonts, Span text, int wrap) {
    Span lines[LINE_LIMIT];
    int count = 0;
    int width = 1;
    for (; text.count > 0 && count < LINE_LIMIT; count++) {
        lines[count] = take_line(fonts, &text, wrap);
        width = SDL_max(width, width_of(fonts, lines[count]));
    }
    const int pitch = TTF_FontLineSkip(fonts_own(fonts));
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(
        0, width, TTF_FontHeight(fonts_own(fonts)) + pitch * (count - 1), 32,
        SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; surface != NULL && i < count; i++) {
        set_line(fonts, lines[i], surface, i * pitch);
    }
    return surface;
}

static bool has_placeholder(Span span) {
    for (int i = 0; i < span.count; i++) {
        if (span.letters[i] == PLACEHOLDER) {
            return true;
        }
    }
    return false;
}

SDL_Surface *typeset(Fonts *fonts, TextLayout layout, const char *text, size_t length) {
    Letter letters[TYPESET_SIZE];
    fonts_set_size(fonts, layout.size);
    Span span = {letters, decode(fonts, text, length, letters)};
    if (span.count == 0) {
        return NULL;
    }
    SDL_Surface *by_system =
        has_placeholder(span) ? system_draw_text(text, length, layout.size, layout.fit, layout.wrap)
                              : NULL;
    if (by_system != NULL) {
        return by_system;
    }
    if (layout.fit > 0) {
        span.count = fit_to_width(fonts, layout, letters, span.count);
    }
    TTF_Font *own = fonts_own(fonts);
    if (font_of(fonts, letters[0]) != own || run_length(fonts, span) < span.count) {
        return set_mixed(fonts, span, layout.wrap);
    }
    const Encoded encoded = encode(span);
    return layout.wrap > 0
               ? TTF_RenderUTF8_Blended_Wrapped(own, encoded.text, WHITE, (Uint32)layout.wrap)
               : TTF_RenderUTF8_Blended(own, encoded.text, WHITE);
}
