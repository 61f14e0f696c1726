/* Whole files, read with a limit and written so that a failure loses nothing. */
#pragma once

#include "client/storage/file_problem.h"
#include "shared/os/os.h"

/* False, with errno set, if the path does not fit. */
__attribute__((format(printf, 2, 3))) bool file_path(char path[OS_PATH_SIZE], const char *format,
                                                     ...);

/* Reads up to `limit` bytes and adds a terminator. The caller frees them. NULL, with errno set, if
 * the file cannot be read. */
uint8_t *file_read(const char *path, size_t limit, size_t *size);
/* Reads a file that a person may have edited, as UTF-8 with a terminator. A missing file is no
 * problem, and gives NULL. The caller frees the text. */
bool file_read_text(const char *path, size_t limit, char **text, FileProblem *problem);

/* False for a read-only file, or a device such as /dev/null, which a rename would replace. */
bool file_may_replace(const char *path);

/* Makes the folder if need be, and puts the new file in place only once all of it is on the disk.
 * False, with errno set, leaves any earlier file as it was. */
bool file_write(const char *path, const void *bytes, size_t size);

/* Makes and locks a file, so that copies of the game can take turns. Closing it ends the turn.
 * NULL, with errno set, if that fails; EAGAIN means that another copy kept it for `patience_us`. */
FILE *file_lock(const char *path, Micros patience_us);
