/* All that the game asks of Unicode's tables. unicode.c answers from utf8proc's, and
 * client/web/unicode.c from the browser's, which saves the page a download of 75 kB. Code that the
 * page runs therefore calls utf8proc only to read and write UTF-8. */
#pragma once

#include <stdbool.h>
#include <utf8proc.h>

typedef enum UnicodeForm {
    UNICODE_NFC,
    UNICODE_NFKD,
    UNICODE_FOLDED, /* NFKC, with case folded and ignorable characters left out */
} UnicodeForm;

utf8proc_category_t unicode_category(int32_t character);
/* Unicode's Default_Ignorable_Code_Point. */
bool unicode_is_ignorable(int32_t character);
int32_t unicode_lower(int32_t character);
int32_t unicode_upper(int32_t character);

/* The caller frees the result. NULL if the text is not UTF-8, or memory runs out. */
char *unicode_normalize(const char *text, UnicodeForm form);
