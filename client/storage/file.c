#include "client/storage/file.h"

#include "shared/os/os.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool file_problem(FileProblem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    /* A path may hold a line break or a terminal's escape. */
    for (char *at = problem->text; *at != '\0'; at++) {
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

bool file_may_replace(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return true;
    }
    errno = EACCES;
    return S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) != 0;
}

bool file_make_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    char parent[OS_PATH_SIZE];
    return slash == NULL || slash == path ||
           (file_path(parent, "%.*s", (int)(slash - path), path) && os_make_folder(parent));
}

bool file_write(const char *path, const void *bytes, size_t size) {
    char real[OS_PATH_SIZE];
    char draft[OS_PATH_SIZE];
    os_real_path(path, real);
    if (!file_may_replace(real) || !file_make_parent(real) ||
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
