/* The browser holds the page's fonts. When another arrives, page/main.js has the game draw all of
 * its text afresh, so there is nothing to keep here. */
#include "client/platform/fonts.h"

#include <stdlib.h>

Fonts *fonts_open(void) {
    return malloc(1);
}

void fonts_close(Fonts *fonts) {
    free(fonts);
}

int fonts_generation(Fonts *fonts) {
    (void)fonts;
    return 0;
}
