/* What the libFuzzer targets share. */
#pragma once

#include "shared/protocol/name.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) fuzz_require(condition, #condition, __LINE__)

static inline void fuzz_require(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "Line %d requires: %s\n", line, condition);
        abort();
    }
}

/* A terminated copy with no room to spare, so reading past it is caught. The caller frees it. */
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    REQUIRE(text != NULL);
    return text;
}

static inline bool fuzz_is_one_line(const char *text) {
    while ((unsigned char)*text >= ' ') {
        text++;
    }
    return *text == '\0';
}

static inline bool fuzz_is_clean(const Name *name) {
    const Name cleaned = name_clean(name->text);
    return strcmp(cleaned.text, name->text) == 0;
}

/* The input, read as a series of choices. Past its end, every choice is 0. */
typedef struct Choices {
    const uint8_t *data;
    size_t left;
} Choices;

static inline int choose_byte(Choices *choices) {
    if (choices->left == 0) {
        return 0;
    }
    choices->left--;
    return *choices->data++;
}

/* From 0 to `count` - 1. Takes as many bytes as that needs. */
static inline int choose(Choices *choices, int count) {
    uint32_t value = 0;
    for (int rest = count - 1; rest > 0; rest >>= 8) {
        value = value << 8 | (uint32_t)choose_byte(choices);
    }
    return (int)(value % (uint32_t)count);
}
