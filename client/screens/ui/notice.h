/* A coloured line of text for the player. An empty text means that there is nothing to say. */
#pragma once

#include "client/screens/ui/theme.h"

typedef struct Notice {
    Color color;
    char text[512];
} Notice;

__attribute__((format(printf, 2, 3))) Notice notice(Color color, const char *format, ...);
