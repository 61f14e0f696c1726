/* The game's own font, and the system's fonts for the letters that it lacks. Those are looked for
 * in the background when such a letter is first drawn, so that no frame waits for the search. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Fonts Fonts;

/* NULL on failure, and SDL_GetError has the cause. */
Fonts *fonts_open(void);
void fonts_close(Fonts *fonts);

/* Takes in a finished search. The number changes when text may look different from before. */
int fonts_generation(Fonts *fonts);
bool fonts_are_searching(const Fonts *fonts);
