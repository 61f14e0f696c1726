#include "server/daemon/password.h"

#include "shared/net/secrets.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#define NOT_UTF8 "It is not UTF-8 text, but perhaps UTF-16 or Latin-1. Save it as UTF-8."

static const char *password_from_text(const char *text, Password *password) {
    size_t length = 0;
    text = password_line(text, &length);
    if (length > PASSWORD_MAX_BYTES) {
        return "It is longer than 1000 bytes. Choose a shorter password.";
    }
    if (text[length + strspn(text + length, "\r\n \t")] != '\0') {
        return "It has more than one line. Leave only the password in it.";
    }
    if (strspn(text, " \t") >= length) {
        return "It is empty. Put a password in it, or leave it out to let everyone in.";
    }
    if (utf8proc_decompose((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, NULL, 0, 0) <
        0) {
        return NOT_UTF8;
    }
    snprintf(password->text, sizeof password->text, "%.*s", (int)length, text);
    return NULL;
}

static const char *password_from_file(const char *path, Password *password) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return errno == EACCES ? "This user may not read it. Change its owner or its mode."
                               : "It cannot be found. Check the path.";
    }
    char text[2 * PASSWORD_MAX_BYTES] = {0};
    const size_t size = fread(text, 1, sizeof text - 1, file);
    const bool failed = ferror(file) != 0;
    fclose(file);
    if (failed) {
        return "It is a folder, or cannot be read. Give the path of a file.";
    }
    return strlen(text) < size ? NOT_UTF8 : password_from_text(text, password);
}

bool password_read(const char *file, const char *variable, Password *password,
                   char problem[CLI_LINE_SIZE]) {
    *password = (Password){.from_file = file != NULL && file[strspn(file, "\r\n")] != '\0'};
    const char *cause = NULL;
    if (password->from_file) {
        cause = password_from_file(file, password);
        snprintf(problem, CLI_LINE_SIZE, "--password-file cannot be \"%.200s\". ", file);
    } else if (variable != NULL) {
        cause = password_from_text(variable, password);
        snprintf(problem, CLI_LINE_SIZE, "PONG_PASSWORD will not do. ");
    } else if (file != NULL) {
        cause = "Name a file, or leave it out to let everyone in.";
        snprintf(problem, CLI_LINE_SIZE, "--password-file or PONG_PASSWORD_FILE is empty. ");
    }
    if (cause != NULL) {
        const size_t used = strlen(problem);
        snprintf(problem + used, CLI_LINE_SIZE - used, "%s", cause);
    }
    return cause == NULL;
}

/* Also the kinds that word processors and phones put in, and those that cannot be seen. */
static bool is_space_or_quote(utf8proc_int32_t character) {
    enum { LOW_QUOTE = 0x201A, LOW_DOUBLE_QUOTE = 0x201E };
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF:
        return true;
    default:
        return character == '"' || character == '\'' || character == LOW_QUOTE ||
               character == LOW_DOUBLE_QUOTE;
    }
}

void password_warn_if_wrapped(const Password *password, Log *log) {
    utf8proc_int32_t characters[PASSWORD_MAX_BYTES];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)password->text, 0, characters,
                           PASSWORD_MAX_BYTES, UTF8PROC_NULLTERM);
    if (count > 0 &&
        (is_space_or_quote(characters[0]) || is_space_or_quote(characters[count - 1]))) {
        log_warning(log, "The password begins or ends with a space or a quote. Players must type "
                         "that too; if it is not meant, remove it.");
    }
}
