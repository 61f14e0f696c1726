/* Measures and draws lines of UTF-8, in white, on the baseline of the game's own font. typeset.c
 * does so with SDL_ttf, and client/web/typeset.c has the browser do it. */
#pragma once

#include "client/platform/canvas.h"
#include "client/platform/fonts.h"

enum { TYPESET_SIZE = 1024, LINE_LIMIT = 32, STRETCH_LIMIT = 32 };

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct Line {
    size_t start, length; /* in bytes of the text */
    int indent;           /* in pixels from the left of the widest line */
} Line;

/* A text that lines.h has fitted and broken. */
typedef struct Lines {
    char text[TYPESET_SIZE + sizeof "…"];
    Line each[LINE_LIMIT];
    int count;
    int size, width; /* of the font and of the widest line, in pixels */
} Lines;

/* Of one line, in pixels, as `size` is. */
int typeset_width(Fonts *fonts, int size, const char *text, size_t length);
/* Keeps the lines as a sprite with that key. NULL if there is nothing to draw. */
const Sprite *typeset(Fonts *fonts, const Lines *lines, Canvas *canvas, uint64_t key);

/* Where some letters of a line begin and end. In right-to-left text they end further left. */
typedef struct Stretch {
    float begin, end;
} Stretch;

/* Letters that are read one after another may stand apart, where the direction changes. */
typedef struct Stretches {
    Stretch each[STRETCH_LIMIT]; /* in reading order */
    int count;
} Stretches;

/* Of the bytes from `from` up to `to`, in pixels from the line's left. */
Stretches typeset_stretches(Fonts *fonts, int size, const char *text, size_t from, size_t to);
