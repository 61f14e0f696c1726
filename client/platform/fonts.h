/* The game's own font, and the system's fonts for the letters that it lacks. Those are looked for
 * in the background when such a letter is first drawn, so that no frame waits for the search. */
#pragma once

#include <SDL_ttf.h>
#include <stdbool.h>

typedef struct Fonts Fonts;

/* NULL on failure, and SDL_GetError has the cause. */
Fonts *fonts_open(void);
void fonts_close(Fonts *fonts);

/* In pixels, for the fonts that the calls below give. */
void fonts_set_size(Fonts *fonts, int size);
TTF_Font *fonts_own(Fonts *fonts);
/* NULL if no font is known to have the letter. Starts a search, if it has not been sought yet. */
TTF_Font *fonts_for(Fonts *fonts, uint32_t letter);

/* Takes in a finished search. The number changes when text may look different from before. */
int fonts_generation(Fonts *fonts);
bool fonts_are_searching(const Fonts *fonts);
