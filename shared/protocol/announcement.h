/* A line from a server's operator to all of its players. */
#pragma once

#include "shared/protocol/name.h"

enum { ANNOUNCEMENT_SIZE = 4 * CLEAN_TEXT_LIMIT + 1 };

typedef struct Announcement {
    int remaining_ms;             /* for how long to show it */
    char text[ANNOUNCEMENT_SIZE]; /* from text_clean */
} Announcement;
