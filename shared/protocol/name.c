#include "shared/protocol/name.h"

#include "shared/protocol/unicode.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Room for the longest text, with its letters apart from their marks. */
    WORK_CHARACTERS = 4 * CLEAN_TEXT_LIMIT,
    /* Marks stacked higher than any language needs would be drawn over the rest of the screen. */
    MARKS_IN_A_ROW = 4,
    DROPPED = -1,
};

/* DROPPED for what cannot be seen or changes how other text is drawn, and ' ' for any blank. */
static utf8proc_int32_t visible_form(utf8proc_int32_t character) {
    switch (unicode_category(character)) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return ' ';
    case UTF8PROC_CATEGORY_CC:
        return character >= '\t' && character <= '\r' ? ' ' : DROPPED;
    case UTF8PROC_CATEGORY_CF:
        return DROPPED;
    default:
        return unicode_is_ignorable(character) ? DROPPED : character;
    }
}

/* Writes the visible characters of `text` as UTF-8, with single spaces between words. */
static void keep_visible(const char *text, utf8proc_uint8_t *kept) {
    utf8proc_ssize_t size = 0;
    for (int count = 0; *text != '\0' && count < WORK_CHARACTERS;) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t used = utf8proc_iterate(
            (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
        text += used > 0 ? used : 1;
        character = used > 0 ? visible_form(character) : DROPPED;
        if (character != DROPPED && (character != ' ' || (size > 0 && kept[size - 1] != ' '))) {
            size += utf8proc_encode_char(character, kept + size);
            count++;
        }
    }
    kept[size] = '\0';
}

static bool is_mark(utf8proc_int32_t character) {
    const utf8proc_category_t category = unicode_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
}

bool text_clean(const char *text, int limit, char *clean) {
    utf8proc_uint8_t kept[4 * WORK_CHARACTERS + 1];
    keep_visible(text, kept);
    char *composed = unicode_normalize((const char *)kept, UNICODE_NFC);

    bool cut = false;
    utf8proc_ssize_t size = 0;
    int taken = 0;
    int marks = 0;
    for (const char *at = composed; at != NULL && *at != '\0';) {
        utf8proc_int32_t character = 0;
        at += utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
        marks = is_mark(character) ? marks + 1 : 0;
        if (taken == limit) {
            cut |= character != ' ';
        } else if (marks <= MARKS_IN_A_ROW) {
            size += utf8proc_encode_char(character, (utf8proc_uint8_t *)clean + size);
            taken++;
        }
    }
    free(composed);
    size -= size > 0 && clean[size - 1] == ' ';
    clean[size] = '\0';
    return !cut;
}

Name name_clean(const char *text) {
    Name name = {0};
    text_clean(text, NAME_CHARACTERS, name.text);
    return name;
}

bool name_is_too_long(const char *text) {
    Name name;
    return !text_clean(text, NAME_CHARACTERS, name.text);
}
