/* A message of the catalogue that takes no arguments, and waits in a table until `tr_msgid`
 * translates it. A program without translations shows its `english`. */
#pragma once

#include <stddef.h>

typedef struct Msgid {
    const char *context;
    const char *english; /* NULL for no message, which gives an empty text */
} Msgid;

#define MSGID(english)                                                                             \
    { NULL, english }
#define MSGID_IN(context, english)                                                                 \
    { context, english }
