/* Finds an installed font that has a letter: through fontconfig, or DirectWrite on Windows. */
#pragma once

#include "shared/os/os.h"

typedef struct SystemFont {
    char path[OS_PATH_SIZE];
    int index; /* of the face in that file */
} SystemFont;

/* False if no font has it. Fonts made for that language's tag come first. This can take seconds,
 * and any one thread at a time may call it. */
bool system_font_find(uint32_t letter, const char *language, SystemFont *font);
