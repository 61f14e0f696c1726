#include "client/storage/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

bool file_problem(FileProblem *problem, FileFault fault, const char *path) {
    problem->fault = fault;
    problem->error = errno;
    /* The end of a path says the most about it. */
    const size_t length = strlen(path);
    path += length < sizeof problem->path ? 0 : length - (sizeof problem->path - 1);
    while (((unsigned char)*path & 0xC0) == 0x80) {
        path++;
    }
    snprintf(problem->path, sizeof problem->path, "%s", path);
    /* A path may hold a line break or a terminal's escape. */
    for (char *at = problem->path; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ') {
            *at = '?';
        }
    }
    return false;
}

bool file_path(char path[OS_PATH_SIZE], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, OS_PATH_SIZE, format, arguments);
    va_end(arguments);
    if (length >= OS_PATH_SIZE) {
        errno = ENAMETOOLONG;
    }
    return length < OS_PATH_SIZE;
}

uint8_t *file_read(const char *path, size_t limit, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    uint8_t *bytes = malloc(limit + 1);
    if (bytes != NULL) {
        *size = fread(bytes, 1, limit, file);
        bytes[*size] = '\0';
    }
    const int cause = errno;
    if (ferror(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    errno = cause;
    return bytes;
}

static bool is_utf16(const char *text) {
    return strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
}

/* Notepad and PowerShell write UTF-16, with a byte order mark. NULL if it is malformed. This is not
 * iconv, because Windows has none. */
static char *utf8_from_utf16(const uint8_t *bytes, size_t size) {
    const bool little_endian = bytes[0] == 0xFF;
    uint8_t *text = size % 2 == 0 ? calloc(size / 2, 3) : NULL;
    int32_t lead = 0; /* the first half of a surrogate pair */
    for (size_t at = 2, length = 0; text != NULL && at < size; at += 2) {
        const int32_t unit = bytes[at + little_endian] << 8 | bytes[at + !little_endian];
        const int32_t letter = lead ? 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF)) : unit;
        const bool paired = (lead != 0) == (unit >> 10 == 0x37);
        lead = unit >> 10 == 0x36 && at + 2 < size ? unit : 0;
        if (!paired || unit == 0 || (lead == 0 && !utf8proc_codepoint_valid(letter))) {
            free(text);
            return NULL;
        }
        length += lead ? 0 : (size_t)utf8proc_encode_char(letter, text + length);
    }
    return (char *)text;
}

bool file_read_text(const char *path, size_t limit, char **text, FileProblem *problem) {
    size_t size = 0;
    char *bytes = (char *)file_read(path, limit + 1, &size);
    *text = NULL;
    *problem = (FileProblem){0};
    if (bytes == NULL) {
        return errno == ENOENT || file_problem(problem, FILE_UNREADABLE, path);
    }
    if (size <= limit && is_utf16(bytes)) {
        *text = utf8_from_utf16((uint8_t *)bytes, size);
    } else if (size <= limit && strlen(bytes) == size) {
        *text = strdup(bytes);
    }
    free(bytes);
    return *text != NULL ||
           file_problem(problem, size > limit ? FILE_TOO_LARGE : FILE_NOT_TEXT, path);
}

bool file_may_replace(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return true;
    }
    errno = EACCES;
    return S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) != 0;
}

static bool make_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    char parent[OS_PATH_SIZE];
    return slash == NULL || slash == path ||
           (file_path(parent, "%.*s", (int)(slash - path), path) && os_make_folder(parent));
}

bool file_write(const char *path, const void *bytes, size_t size) {
    char real[OS_PATH_SIZE];
    char draft[OS_PATH_SIZE];
    os_real_path(path, real);
    if (!file_may_replace(real) || !make_parent(real) ||
        !file_path(draft, "%s.%d.tmp", real, os_process_id())) {
        return false;
    }
    FILE *file = os_create_private(draft);
    if (file == NULL) {
        return false;
    }
    const bool written = fwrite(bytes, 1, size, file) == size && os_sync_file(file);
    if (fclose(file) == 0 && written && os_replace_file(draft, real)) {
        return true;
    }
    const int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}

FILE *file_lock(const char *path, Micros patience_us) {
    const Micros deadline_us = os_now_us() + patience_us;
    FILE *lock = make_parent(path) ? os_open_locked(path) : NULL;
    while (lock == NULL && errno == EAGAIN && os_now_us() < deadline_us) {
        os_sleep_until(os_now_us() + 5 * MILLISECOND);
        lock = os_open_locked(path);
    }
    return lock;
}
