/* Draws and measures UTF-8 text, which the canvas keeps as sprites. */
#pragma once

#include "client/platform/canvas.h"
#include "client/platform/typeset.h"

typedef struct Pen {
    Canvas *canvas;
    Fonts *fonts;
} Pen;

typedef struct TextStyle {
    float size;
    Color color;
    Align align;
    float fit;     /* a line that is wider than this shrinks, and then is cut short; 0 for any */
    float wrap;    /* the width of a paragraph; 0 for one line */
    float spacing; /* between letters, for short labels */
    bool tabular;  /* each digit takes the same width, so that numbers do not shift */
} TextStyle;

/* On failure, SDL_GetError has the cause. Close the pen either way. */
bool pen_open(Pen *pen, Canvas *canvas);
void pen_close(Pen *pen);

/* `y` is the middle of the first line's capitals. Returns the size. Screens use ui/label.h. */
SDL_FPoint draw_text(const Pen *pen, float x, float y, TextStyle style, const char *text);

SDL_FPoint text_size(const Pen *pen, TextStyle style, const char *text);
/* Where the bytes from `from` up to `to` stand in one plain line, in units from its left. */
Stretches text_stretches(const Pen *pen, float size, const char *text, size_t from, size_t to);

/* The offsets of the characters after and before the one at `offset`; they stop at the ends. */
size_t text_next(const char *text, size_t offset);
size_t text_previous(const char *text, size_t offset);
