#include "shared/protocol/unicode.h"

#include "client/web/browser.h"

#include <stdlib.h>
#include <string.h>

utf8proc_category_t unicode_category(int32_t character) {
    return (utf8proc_category_t)browser_unicode_category(character);
}

bool unicode_is_ignorable(int32_t character) {
    return browser_unicode_is_ignorable(character);
}

int32_t unicode_lower(int32_t character) {
    return browser_unicode_case(character, false);
}

int32_t unicode_upper(int32_t character) {
    return browser_unicode_case(character, true);
}

char *unicode_normalize(const char *text, UnicodeForm form) {
    /* In UTF-8, no form is more than 11 times as long as the text. */
    const size_t capacity = 11 * strlen(text) + 1;
    char *normal = malloc(capacity);
    if (normal != NULL && !browser_unicode_normalize(text, strlen(text), form, normal, capacity)) {
        free(normal);
        return NULL;
    }
    return normal;
}
