/* Turns UTF-8 into white pixels. Text is set in runs, each in the font that has its letters, on the
 * baseline of the game's own font. A letter that no font has becomes a placeholder. */
#pragma once

#include "client/platform/fonts.h"

enum { TYPESET_SIZE = 1024 };

/* In pixels. See TextStyle. */
typedef struct TextLayout {
    int size, fit, wrap;
} TextLayout;

/* NULL if there is nothing to draw. The caller frees the surface. */
SDL_Surface *typeset(Fonts *fonts, TextLayout layout, const char *text, size_t length);
