/* A coloured line of text for the player. An empty text means that there is nothing to say. */
#pragma once

#include "client/language/language.h"
#include "client/screens/ui/theme.h"

typedef struct Notice {
    Color color;
    Text text;
} Notice;

#define NO_TEXT ((Text){""})

static inline bool text_is_empty(const Text *text) {
    return text->chars[0] == '\0';
}
