/* The server's password, from a file or a variable as editors and shells really leave it. */
#pragma once

#include "server/daemon/log.h"
#include "shared/cli/cli.h"

enum { PASSWORD_MAX_BYTES = 1000 };

typedef struct Password {
    char text[PASSWORD_MAX_BYTES + 1];
    bool from_file;
} Password;

/* Reads the file or else the variable, dropping a byte order mark and line ends. With both NULL the
 * password is empty. Otherwise it is never empty: on failure, `problem` says what to do. */
bool password_read(const char *file, const char *variable, Password *password,
                   char problem[CLI_LINE_SIZE]);

/* Warns if it begins or ends with a space or a quote, as `echo` and files of variables can leave
 * it.
 */
void password_warn_if_wrapped(const Password *password, Log *log);
