/* The server's password, from a file or a variable as editors and shells really leave it. */
#pragma once

#include <stdbool.h>

enum { PASSWORD_MAX_BYTES = 1000 };

typedef struct Password {
    char text[PASSWORD_MAX_BYTES + 1];
} Password;

/* Both drop a byte order mark and line ends. They return NULL, or the cause and what to do. */
const char *password_from_text(const char *text, Password *password);
const char *password_from_file(const char *path, Password *password);

/* True if it is edged with a space or a quote, as `echo` and files of variables can leave it. */
bool password_looks_wrapped(const Password *password);
