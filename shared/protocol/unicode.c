#include "shared/protocol/unicode.h"

utf8proc_category_t unicode_category(int32_t character) {
    return utf8proc_category(character);
}

bool unicode_is_ignorable(int32_t character) {
    return utf8proc_get_property(character)->ignorable;
}

int32_t unicode_lower(int32_t character) {
    return utf8proc_tolower(character);
}

int32_t unicode_upper(int32_t character) {
    return utf8proc_toupper(character);
}

char *unicode_normalize(const char *text, UnicodeForm form) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    switch (form) {
    case UNICODE_NFC:
        return (char *)utf8proc_NFC(bytes);
    case UNICODE_NFKD:
        return (char *)utf8proc_NFKD(bytes);
    case UNICODE_FOLDED:
        return (char *)utf8proc_NFKC_Casefold(bytes);
    }
    return NULL;
}
