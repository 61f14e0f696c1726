#include "shared/protocol/text.h"

#include "shared/protocol/unicode.h"

#include <stdlib.h>
#include <string.h>

static utf8proc_int32_t plain(utf8proc_int32_t character) {
    if (character == 0x201E || character == 0x300C || character == 0x300D) {
        return '"'; /* German and Japanese quotes, which Unicode counts as brackets */
    }
    if (character == 0x3002) {
        return '.'; /* the ideographic full stop */
    }
    switch (unicode_category(character)) {
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF:
        return '"';
    case UTF8PROC_CATEGORY_PD:
        return '-';
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return ' ';
    default:
        return character;
    }
}

/* False if the text is not UTF-8. No plain form takes more bytes than the character that it is for.
 */
static bool make_plain(const char *text, char *made) {
    while (*text != '\0') {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t used = utf8proc_iterate(
            (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
        if (used < 0) {
            return false;
        }
        text += used;
        made += utf8proc_encode_char(plain(character), (utf8proc_uint8_t *)made);
    }
    *made = '\0';
    return true;
}

bool text_fold(const char *text, char folded[TEXT_SIZE]) {
    char made[TEXT_SIZE];
    if (strnlen(text, TEXT_SIZE) == TEXT_SIZE || !make_plain(text, made)) {
        return false;
    }
    char *mapped = unicode_normalize(made, UNICODE_FOLDED);
    const bool fits = mapped != NULL && strlen(mapped) < TEXT_SIZE;
    if (fits) {
        memcpy(folded, mapped, strlen(mapped) + 1);
    }
    free(mapped);
    return fits;
}

char *text_unwrap(char *text) {
    text += strspn(text, " \"'`*<([");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \"'`*>)].,;!?/", text[length - 1]) != NULL) {
        length--;
    }
    text[length] = '\0';
    return text;
}

char *text_split(char *text, char mark) {
    char *at = strchr(text, mark);
    if (at == NULL) {
        return NULL;
    }
    *at = '\0';
    return at + 1;
}

bool text_has_only(const char *text, const char *allowed) {
    return text[strspn(text, allowed)] == '\0';
}
