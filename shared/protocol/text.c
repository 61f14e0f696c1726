#include "shared/protocol/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static utf8proc_int32_t plain(utf8proc_int32_t character, void *unused) {
    (void)unused;
    if (character == 0x201E || character == 0x300C || character == 0x300D) {
        return '"'; /* German and Japanese quotes, which Unicode counts as brackets */
    }
    if (character == 0x3002) {
        return '.'; /* the ideographic full stop */
    }
    switch (utf8proc_category(character)) {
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

bool text_fold(const char *text, char folded[TEXT_SIZE]) {
    if (strnlen(text, TEXT_SIZE) == TEXT_SIZE) {
        return false;
    }
    utf8proc_uint8_t *mapped = NULL;
    const utf8proc_ssize_t length =
        utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &mapped,
                            UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
                            plain, NULL);
    const bool fits = length >= 0 && length < TEXT_SIZE;
    if (fits) {
        memcpy(folded, mapped, (size_t)length + 1);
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
