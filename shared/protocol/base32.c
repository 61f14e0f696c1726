#include "shared/protocol/base32.h"

#include <ctype.h>
#include <string.h>

static const char DIGITS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

void base32_format(uint64_t value, int characters, char *text) {
    text[characters] = '\0';
    for (int i = characters - 1; i >= 0; i--, value >>= 5) {
        text[i] = DIGITS[value & 31];
    }
}

bool base32_parse(const char *text, int characters, uint64_t *value) {
    *value = 0;
    for (int i = 0; i < characters; i++) {
        const int typed = toupper((unsigned char)text[i]);
        const int meant = typed == 'O' ? '0' : typed == 'I' || typed == 'L' ? '1' : typed;
        const char *digit = memchr(DIGITS, meant, sizeof DIGITS - 1);
        if (digit == NULL) {
            return false;
        }
        *value = *value << 5 | (uint64_t)(digit - DIGITS);
    }
    return true;
}
