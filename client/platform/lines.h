/* Fits a text to a width and breaks it into lines, by the same rules in the app and the page. */
#pragma once

#include "client/platform/typeset.h"

/* In pixels. See TextStyle. */
typedef struct TextLayout {
    int size, fit, wrap;
    Align align;
} TextLayout;

Lines lines_lay_out(Fonts *fonts, TextLayout layout, const char *text, size_t length);
