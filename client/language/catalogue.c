#include "client/language/catalogue.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* The header gives the number of messages and the places of two tables, of the English messages in
 * sorted order and of their translations. A table's entry is a string's length and its place. */
enum { COUNT_AT = 8, ORIGINALS_AT = 12, TRANSLATIONS_AT = 16, ENTRY_SIZE = 8 };
static const uint32_t MAGIC = 0x950412DE;

typedef struct Span {
    const char *start;
    const char *end; /* a zero byte */
} Span;

/* Little-endian, and 0 outside the catalogue. */
static uint32_t number_at(const Language *language, uint64_t offset) {
    if (offset + 4 > language->catalogue_size) {
        return 0;
    }
    const unsigned char *bytes = language->catalogue + offset;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static Span string_at(const Language *language, uint64_t table_at, uint64_t index) {
    const uint64_t entry = number_at(language, table_at) + index * ENTRY_SIZE;
    const uint64_t start = number_at(language, entry + 4);
    const uint64_t end = start + number_at(language, entry);
    if (end >= language->catalogue_size || language->catalogue[end] != '\0') {
        const char *empty = "";
        return (Span){empty, empty};
    }
    const char *bytes = (const char *)language->catalogue;
    return (Span){bytes + start, bytes + end};
}

/* Zero bytes separate the plural forms. */
static const char *nth_form(Span forms, unsigned long form) {
    for (const char *at = forms.start; at < forms.end; at += strlen(at) + 1) {
        if (form-- == 0) {
            return *at != '\0' ? at : NULL;
        }
    }
    return NULL;
}

const char *catalogue_find(const Language *language, Msgid msgid, unsigned long form) {
    if (language == ENGLISH || number_at(language, 0) != MAGIC) {
        return NULL;
    }
    char with_context[TEXT_CAPACITY];
    const char *key = msgid.english;
    if (msgid.context != NULL) {
        snprintf(with_context, sizeof with_context, "%s\x04%s", msgid.context, msgid.english);
        key = with_context;
    }
    uint32_t low = 0;
    uint32_t high = number_at(language, COUNT_AT);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = strcmp(key, string_at(language, ORIGINALS_AT, middle).start);
        if (order == 0) {
            return nth_form(string_at(language, TRANSLATIONS_AT, middle), form);
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}

const char *catalogue_translation(const Language *language, unsigned index) {
    if (index >= number_at(language, COUNT_AT)) {
        return NULL;
    }
    return string_at(language, TRANSLATIONS_AT, index).start;
}
