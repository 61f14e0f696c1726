/* The server's password, from a file or a variable as editors and shells really leave it. */
#pragma once

enum { PASSWORD_MAX_BYTES = 1000 };

typedef struct Password {
    char text[PASSWORD_MAX_BYTES + 1];
} Password;

/* Both drop a byte order mark and line ends. They return NULL, or the cause and what to do. */
const char *password_from_text(const char *text, Password *password);
const char *password_from_file(const char *path, Password *password);
