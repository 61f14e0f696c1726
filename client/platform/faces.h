/* The app's fonts one by one, as SDL_ttf opens them. The page leaves the choice to the browser. */
#pragma once

#include "client/platform/fonts.h"

#include <SDL_ttf.h>

/* In pixels, for the fonts that the calls below give. */
void fonts_set_size(Fonts *fonts, int size);
TTF_Font *fonts_own(Fonts *fonts);
/* NULL if no font is known to have the letter. Starts a search, if it has not been sought yet. */
TTF_Font *fonts_for(Fonts *fonts, uint32_t letter);
/* Whether any font has the letter. If that takes a search, it waits. */
bool fonts_find_now(Fonts *fonts, uint32_t letter);
/* Japanese and Chinese draw the same characters differently, so each language has its own fonts. */
void fonts_set_language(Fonts *fonts, const char *tag);
