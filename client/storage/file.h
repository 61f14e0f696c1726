/* Whole files, read with a limit and written so that a failure loses nothing. */
#pragma once

#include "shared/os/os.h"

/* One line for a player: the cause, and what to do about it. Empty when all is well. */
typedef struct FileProblem {
    char text[512];
} FileProblem;

/* Always returns false, so that a failing function can end with it. */
__attribute__((format(printf, 2, 3))) bool file_problem(FileProblem *problem, const char *format,
                                                        ...);

/* False, with errno set, if the path does not fit. */
__attribute__((format(printf, 2, 3))) bool file_path(char path[OS_PATH_SIZE], const char *format,
                                                     ...);

/* Reads up to `limit` bytes and adds a terminator. The caller frees them. NULL, with errno set, if
 * the file cannot be read. */
uint8_t *file_read(const char *path, size_t limit, size_t *size);

/* False for a read-only file, or a device such as /dev/null, which a rename would replace. */
bool file_may_replace(const char *path);
/* Makes the folder that the file is to be in. */
bool file_make_parent(const char *path);

/* Makes the folder if need be, and puts the new file in place only once all of it is on the disk.
 * False, with errno set, leaves any earlier file as it was. */
bool file_write(const char *path, const void *bytes, size_t size);
