/* Puts a message's arguments into its translation. The C library cannot: Windows's printf does not
 * reorder arguments, and any printf would trust a translation about their types. */
#pragma once

#include "client/language/language.h"

#include <stdarg.h>

typedef struct Wording {
    const char *english;     /* which the compiler has checked, so it gives the arguments' types */
    const char *translation; /* an argument that it asks for with the wrong type is left out */
    const char *decimal_mark;
    const char *group_separator;
    bool pseudo; /* lengthens the words and marks the ends */
} Wording;

/* A text that does not fit is cut between characters. */
Text format_message(const Wording *wording, va_list arguments);

/* Adds `length` bytes to a text, or as many whole characters as fit. */
void text_append(Text *text, const char *bytes, size_t length);
