#include "client/platform/lines.h"

#include <string.h>
#include <utf8proc.h>

#define ELLIPSIS "…"

static const float SMALLEST_FIT = 0.7F; /* of the font's size */

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The start of the character that holds this byte. */
static size_t character_start(const char *text, size_t offset) {
    while (offset > 0 && continues_character(text[offset])) {
        offset--;
    }
    return offset;
}

/* How many bytes, of whole characters, fit in the width. */
static size_t fitting(Fonts *fonts, int size, const char *text, size_t length, int width) {
    if (typeset_width(fonts, size, text, length) <= width) {
        return length;
    }
    size_t low = 0;
    for (size_t high = length; low < high;) {
        const size_t middle = (low + high + 1) / 2;
        if (typeset_width(fonts, size, text, character_start(text, middle)) <= width) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return character_start(text, low);
}

/* Shrinks the font and then, if need be, cuts the text short. */
static void fit_to_width(Fonts *fonts, Lines *lines, int width) {
    const int smallest = SDL_max(1, (int)((float)lines->size * SMALLEST_FIT));
    const size_t length = strlen(lines->text);
    while (typeset_width(fonts, lines->size, lines->text, length) > width) {
        if (lines->size <= smallest) {
            const int room = width - typeset_width(fonts, lines->size, ELLIPSIS, strlen(ELLIPSIS));
            const size_t kept = fitting(fonts, lines->size, lines->text, length, room);
            memcpy(lines->text + kept, ELLIPSIS, sizeof ELLIPSIS);
            return;
        }
        lines->size--;
    }
}

/* Han, kana, and their punctuation. Korean is not among them, since it breaks at its spaces. */
static bool is_chinese_or_japanese(const char *text) {
    utf8proc_int32_t letter = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
    return (letter >= 0x3000 && letter <= 0x30FF) || (letter >= 0x3400 && letter <= 0x9FFF) ||
           (letter >= 0xFF00 && letter <= 0xFF60);
}

static bool starts_with_one_of(const char *text, const char *characters) {
    char first[5] = {text[0]};
    for (size_t i = 1; i < 4 && continues_character(text[i]); i++) {
        first[i] = text[i];
    }
    return strstr(characters, first) != NULL;
}

static bool may_break_at(const char *text, size_t offset) {
    static const char NEVER_FIRST[] = "、。，．：；！？…‥・ー〜々）」』】〉》”’％%,.:;!?)"
                                      "ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
    static const char NEVER_LAST[] = "（「『【〈《“‘(";
    const char *after = text + offset;
    if (*after == ' ') {
        return !SDL_isdigit((unsigned char)after[-1]); /* a number stays with its unit */
    }
    const char *before = text + character_start(text, offset - 1);
    return !continues_character(*after) &&
           (is_chinese_or_japanese(before) || is_chinese_or_japanese(after)) &&
           !starts_with_one_of(after, NEVER_FIRST) && !starts_with_one_of(before, NEVER_LAST);
}

/* The length of the first line: up to a line break, or the last gap that fits. A word that is
 * wider than the line is broken, after one character at least. */
static size_t first_line(Fonts *fonts, int size, const char *text, int wrap) {
    const size_t length = strcspn(text, "\n");
    size_t fit = wrap > 0 ? fitting(fonts, size, text, length, wrap) : length;
    if (fit == length) {
        return length;
    }
    for (size_t gap = fit; gap > 0; gap--) {
        if (may_break_at(text, gap)) {
            return gap;
        }
    }
    while (fit == 0 || continues_character(text[fit])) {
        fit++;
    }
    return fit;
}

Lines lines_lay_out(Fonts *fonts, TextLayout layout, const char *text, size_t length) {
    Lines lines = {.size = layout.size};
    memcpy(lines.text, text, length < TYPESET_SIZE ? length : character_start(text, TYPESET_SIZE));
    if (layout.fit > 0) {
        fit_to_width(fonts, &lines, layout.fit);
    }
    int widths[LINE_LIMIT] = {0};
    for (size_t at = 0; lines.text[at] != '\0' && lines.count < LINE_LIMIT;) {
        const Line line = {at,
                           .length = first_line(fonts, lines.size, lines.text + at, layout.wrap)};
        const int width = typeset_width(fonts, lines.size, lines.text + at, line.length);
        widths[lines.count] = width;
        lines.each[lines.count++] = line;
        lines.width = SDL_max(lines.width, width);
        at += line.length;
        if (lines.text[at] == ' ' || lines.text[at] == '\n') {
            at++;
        }
    }
    for (int i = 0; i < lines.count; i++) {
        lines.each[i].indent = (lines.width - widths[i]) * (int)layout.align / 2;
    }
    return lines;
}
