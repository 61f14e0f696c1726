#include "client/storage/secret_file.h"

#include "client/storage/file.h"
#include "shared/protocol/base32.h"

#include <stdlib.h>
#include <string.h>

enum { SECRET_CHARACTERS = SECRET_MAX_BYTES / 5 * 8, FILE_LIMIT = 2 * INVITE_SIZE };

/* Base 32 takes five bytes at a time, so a secret is padded with zeros. */
static size_t padded(size_t size) {
    return (size + 4) / 5 * 5;
}

bool secret_file_read(const char *path, const char *heading, SecretFile *file, size_t size) {
    char *text = NULL;
    file_read_text(path, FILE_LIMIT, &text, &(FileProblem){0});
    if (text == NULL) {
        return false;
    }
    char *rest = NULL;
    const char *first = strtok_r(text + strspn(text, "\xEF\xBB\xBF"), "\r\n", &rest);
    const char *subject = strtok_r(NULL, "\r\n", &rest);
    const char *secret = strtok_r(NULL, "\r\n", &rest);
    const bool whole = secret != NULL && strcmp(first, heading) == 0 &&
                       strlen(subject) < sizeof file->subject &&
                       strlen(secret) == padded(size) / 5 * 8 &&
                       base32_parse_bytes(secret, file->secret, padded(size));
    if (whole) {
        memcpy(file->subject, subject, strlen(subject) + 1);
    }
    free(text);
    return whole;
}

bool secret_file_write(const char *path, const char *heading, const SecretFile *file, size_t size) {
    char secret[SECRET_CHARACTERS + 1];
    char text[FILE_LIMIT];
    base32_format_bytes(file->secret, padded(size), secret);
    const int length = snprintf(text, sizeof text, "%s\n%s\n%s\n", heading, file->subject, secret);
    return file_write(path, text, (size_t)length);
}
