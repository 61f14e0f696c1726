/* The browser shapes and draws the page's text, in the game's font or else the device's. */
#include "client/platform/typeset.h"

#include "client/web/image.h"

#include <math.h>
#include <string.h>

/* Shares of the font's size, as in the game's own font. */
static const float ASCENT = 0.96F, LINE_HEIGHT = 1.183F;

int typeset_width(Fonts *fonts, int size, const char *text, size_t length) {
    (void)fonts;
    return browser_text_width(text, length, size);
}

/* Only a field asks, and the browser's own is used wherever the player types. */
Stretches typeset_stretches(Fonts *fonts, int size, const char *text, size_t from, size_t to) {
    const Stretch stretch = {(float)typeset_width(fonts, size, text, from),
                             (float)typeset_width(fonts, size, text, to)};
    return (Stretches){{stretch}, from < to};
}

const Sprite *typeset(Fonts *fonts, const Lines *lines, Canvas *canvas, uint64_t key) {
    (void)fonts;
    if (lines->width == 0) {
        return NULL;
    }
    char text[sizeof lines->text + LINE_LIMIT];
    int indents[LINE_LIMIT];
    size_t length = 0;
    for (const Line *line = lines->each; line < lines->each + lines->count; line++) {
        indents[line - lines->each] = line->indent;
        memcpy(text + length, lines->text + line->start, line->length);
        length += line->length;
        text[length++] = '\n';
    }
    const int baseline = (int)lroundf(ASCENT * (float)lines->size);
    const int pitch = (int)ceilf(LINE_HEIGHT * (float)lines->size);
    const BrowserImage id =
        browser_image_of_text(text, length - 1, lines->size, baseline, pitch, indents);
    return canvas_keep_image(canvas, key, image_adopt(id),
                             (SDL_Point){lines->width, pitch * lines->count});
}
