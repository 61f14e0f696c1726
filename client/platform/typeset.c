/* A line is set in runs, each of one direction, script and font. FriBidi orders the runs, and
 * HarfBuzz, inside SDL_ttf, joins each one's letters. One that no font has becomes a placeholder.
 */
#include "client/platform/typeset.h"

#include "client/platform/faces.h"

#include <fribidi.h>
#include <hb.h>
#include <utf8proc.h>

enum {
    FIRST_RIGHT_TO_LEFT = 0x590,
    JOINER = 0x200D,
    FIRST_ISOLATE = 0x2066,
    LAST_ISOLATE = 0x2069,
    PLACEHOLDER = 0xFFFD,
};

static const SDL_Color WHITE = {255, 255, 255, 255};

/* A line's letters, in the order in which they are read. */
typedef struct Letters {
    FriBidiChar each[TYPESET_SIZE];
    size_t offsets[TYPESET_SIZE]; /* of each in the text's bytes */
    FriBidiLevel levels[TYPESET_SIZE];
    FriBidiStrIndex from_left[TYPESET_SIZE]; /* their indexes, in the order in which they stand */
    int count;
} Letters;

typedef struct Run {
    int start, count; /* of the letters */
    TTF_Font *font;
    hb_script_t script;
    bool right_to_left;
    int x, width;
} Run;

typedef struct Runs {
    Letters letters;
    Run each[TYPESET_SIZE];
    int count;
    int width;
} Runs;

typedef struct Encoded {
    char text[4 * (TYPESET_SIZE + 1) + 1];
} Encoded;

static bool is_isolate(FriBidiChar letter) {
    return letter >= FIRST_ISOLATE && letter <= LAST_ISOLATE;
}

static bool is_invisible(FriBidiChar letter) {
    return utf8proc_category((utf8proc_int32_t)letter) == UTF8PROC_CATEGORY_CF;
}

static void decode(Fonts *fonts, const char *text, size_t length, Letters *letters) {
    letters->count = 0;
    for (size_t at = 0; at < length && letters->count < TYPESET_SIZE; letters->count++) {
        utf8proc_int32_t decoded = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &decoded);
        const FriBidiChar letter = size > 0 ? (FriBidiChar)decoded : PLACEHOLDER;
        const bool known = is_invisible(letter) || fonts_for(fonts, letter) != NULL;
        letters->each[letters->count] = known ? letter : PLACEHOLDER;
        letters->offsets[letters->count] = at;
        at += size > 0 ? (size_t)size : 1;
    }
}

/* A name alone takes the direction of its first letter. A line with isolates is part of a message,
 * and those run from left to right. */
static void order(Letters *letters) {
    FriBidiParType direction = FRIBIDI_PAR_WLTR;
    bool plain = true;
    for (int i = 0; i < letters->count; i++) {
        letters->levels[i] = 0;
        letters->from_left[i] = i;
        plain &= letters->each[i] < FIRST_RIGHT_TO_LEFT;
        if (is_isolate(letters->each[i])) {
            direction = FRIBIDI_PAR_LTR;
        }
    }
    if (!plain) {
        fribidi_log2vis(letters->each, letters->count, &direction, NULL, NULL, letters->from_left,
                        letters->levels);
    }
}

static Run run_of_letter(Fonts *fonts, const Letters *letters, int index) {
    const FriBidiChar letter = letters->each[index];
    TTF_Font *font = letter < 0x80 || is_invisible(letter) ? NULL : fonts_for(fonts, letter);
    return (Run){index, 1, font != NULL ? font : fonts_own(fonts),
                 hb_unicode_script(hb_unicode_funcs_get_default(), letter),
                 .right_to_left = FRIBIDI_LEVEL_IS_RTL(letters->levels[index])};
}

/* A mark or a space stays with the letter before it. Digits and punctuation belong to any script.
 */
static bool extend(Run *run, Run next, const Letters *letters) {
    if (letters->levels[next.start] != letters->levels[run->start]) {
        return false;
    }
    const FriBidiChar letter = letters->each[next.start];
    const bool follows = (next.script == HB_SCRIPT_INHERITED || letter == ' ') &&
                         TTF_GlyphIsProvided32(run->font, letter);
    const bool same_script = next.script == run->script || next.script == HB_SCRIPT_COMMON ||
                             run->script == HB_SCRIPT_COMMON;
    if (!follows && (next.font != run->font || !same_script)) {
        return false;
    }
    if (run->script == HB_SCRIPT_COMMON) {
        run->script = next.script;
    }
    run->count++;
    return true;
}

/* Tells the font how to shape the run, and gives its first `count` letters. An Arabic letter has
 * another form at the end of a word, so a joiner stands in for any that are left out. */
static Encoded prepare(const Letters *letters, const Run *run, int count) {
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    char script[5] = "";
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), script);
    TTF_SetFontScriptName(run->font, script);
    TTF_SetFontDirection(run->font, run->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    Encoded encoded;
    uint8_t *at = (uint8_t *)encoded.text;
    for (int i = run->start; i < run->start + count; i++) {
        if (!is_isolate(letters->each[i])) {
            at += utf8proc_encode_char((utf8proc_int32_t)letters->each[i], at);
        }
    }
    if (count > 0 && count < run->count && run->script == HB_SCRIPT_ARABIC) {
        at += utf8proc_encode_char(JOINER, at);
    }
    *at = '\0';
    return encoded;
}

static int width_of(const Letters *letters, const Run *run, int count) {
    int width = 0;
    TTF_SizeUTF8(run->font, prepare(letters, run, count).text, &width, NULL);
    return width;
}

static void lay_out(Fonts *fonts, int size, const char *text, size_t length, Runs *runs) {
    Letters *letters = &runs->letters;
    fonts_set_size(fonts, size);
    decode(fonts, text, length, letters);
    order(letters);
    int run_at[TYPESET_SIZE];
    runs->count = runs->width = 0;
    for (int i = 0; i < letters->count; i++) {
        const Run next = run_of_letter(fonts, letters, i);
        if (i == 0 || !extend(&runs->each[runs->count - 1], next, letters)) {
            runs->each[runs->count++] = next;
        }
        run_at[i] = runs->count - 1;
    }
    for (int i = 0; i < letters->count; i++) {
        Run *run = &runs->each[run_at[letters->from_left[i]]];
        if (run->start == letters->from_left[i]) {
            run->x = runs->width;
            run->width = width_of(letters, run, run->count);
            runs->width += run->width;
        }
    }
}

int typeset_width(Fonts *fonts, int size, const char *text, size_t length) {
    Runs runs;
    lay_out(fonts, size, text, length, &runs);
    return runs.width;
}

/* Where the run has got to at that byte of the text. */
static int x_at(const Letters *letters, const Run *run, size_t offset) {
    int count = 0;
    while (count < run->count && letters->offsets[run->start + count] < offset) {
        count++;
    }
    const int along = SDL_min(width_of(letters, run, count), run->width);
    return run->right_to_left ? run->x + run->width - along : run->x + along;
}

Stretches typeset_stretches(Fonts *fonts, int size, const char *text, size_t from, size_t to) {
    Runs runs;
    lay_out(fonts, size, text, SDL_strlen(text), &runs);
    const Letters *letters = &runs.letters;
    Stretches stretches = {0};
    for (const Run *run = runs.each; run < runs.each + runs.count; run++) {
        if (letters->offsets[run->start] < to &&
            letters->offsets[run->start + run->count - 1] >= from &&
            stretches.count < STRETCH_LIMIT) {
            stretches.each[stretches.count++] =
                (Stretch){(float)x_at(letters, run, from), (float)x_at(letters, run, to)};
        }
    }
    return stretches;
}

static bool row_is_clear(const SDL_Surface *surface, int y) {
    const Uint8 *row = (const Uint8 *)surface->pixels + (ptrdiff_t)y * surface->pitch;
    for (int x = 0; x < surface->w; x++) {
        if (((const Uint32 *)row)[x] & surface->format->Amask) {
            return false;
        }
    }
    return true;
}

/* Arabic and Devanagari reach lower than the game's own font, so such a run moves up to fit. */
static void draw_run(Fonts *fonts, const Letters *letters, const Run *run, SDL_Surface *surface,
                     SDL_Point line) {
    SDL_Surface *drawn =
        TTF_RenderUTF8_Blended(run->font, prepare(letters, run, run->count).text, WHITE);
    if (drawn == NULL) {
        return;
    }
    int inked = drawn->h;
    while (inked > 0 && row_is_clear(drawn, inked - 1)) {
        inked--;
    }
    const int top = line.y + TTF_FontAscent(fonts_own(fonts)) - TTF_FontAscent(run->font);
    SDL_Rect place = {.x = line.x + run->x, .y = SDL_min(top, surface->h - inked)};
    SDL_SetSurfaceBlendMode(drawn, SDL_BLENDMODE_BLEND);
    SDL_BlitSurface(drawn, NULL, surface, &place);
    SDL_FreeSurface(drawn);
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
    if (surface == NULL) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, SDL_MapRGBA(surface->format, 255, 255, 255, 0));
    for (int i = 0; i < lines->count; i++) {
        Runs runs;
        lay_out(fonts, lines->size, lines->text + lines->each[i].start, lines->each[i].length,
                &runs);
        for (const Run *run = runs.each; run < runs.each + runs.count; run++) {
            draw_run(fonts, &runs.letters, run, surface,
                     (SDL_Point){lines->each[i].indent, i * pitch});
        }
    }
    return canvas_keep(canvas, key, surface);
}
