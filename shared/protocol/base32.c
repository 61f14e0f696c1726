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

enum { GROUP_BYTES = 5, GROUP_CHARACTERS = 8 };

void base32_format_bytes(const uint8_t *bytes, size_t size, char *text) {
    for (size_t at = 0; at < size; at += GROUP_BYTES, text += GROUP_CHARACTERS) {
        uint64_t value = 0;
        for (size_t i = 0; i < GROUP_BYTES; i++) {
            value = value << 8 | bytes[at + i];
        }
        base32_format(value, GROUP_CHARACTERS, text);
    }
}

bool base32_parse_bytes(const char *text, uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += GROUP_BYTES, text += GROUP_CHARACTERS) {
        uint64_t value = 0;
        if (!base32_parse(text, GROUP_CHARACTERS, &value)) {
            return false;
        }
        for (size_t i = GROUP_BYTES; i-- > 0; value >>= 8) {
            bytes[at + i] = (uint8_t)value;
        }
    }
    return true;
}
