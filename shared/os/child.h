/* Another program, run with no shell and joined to this one by pipes. posix_child.c and
 * windows_child.c each implement this header, and the page has neither.
 *
 * The child, and whatever it starts, is killed when this process ends for any reason. It inherits
 * no files or sockets but its standard streams, and Ctrl-C at the terminal does not reach it. */
#pragma once

#include "shared/os/os.h"

typedef struct Child Child;

typedef struct ChildOptions {
    /* The program and its arguments, ending in NULL. A bare name is looked for on the path. */
    const char *const *arguments;
    /* The child is not given the environment variables whose names begin with this. May be NULL. */
    const char *hidden_variables;
    /* child_read gets the child's standard error too. Otherwise it goes to ours. */
    bool read_errors;
} ChildOptions;

typedef enum ChildPipe {
    CHILD_PIPE_OK,
    CHILD_PIPE_NOT_READY, /* there is nothing to read, or no room to write */
    CHILD_PIPE_CLOSED,    /* the child has closed its end, as it does by ending */
} ChildPipe;

enum { CHILD_WRITE_LIMIT = 4096 };

/* Finds a program in the path's absolute folders, or else beside this program. It never looks in
 * the current folder, where a download could pose as the program. On Windows it adds ".exe". */
bool child_find_program(const char *name, char path[OS_PATH_SIZE]);

/* NULL, with errno set, if it cannot start. ENOENT means that there is no such program. */
Child *child_start(const ChildOptions *options);
/* Writes all the bytes, up to CHILD_WRITE_LIMIT, to its standard input, or none. Never waits. On
 * Linux the caller must ignore SIGPIPE, as cli_parse arranges. */
ChildPipe child_write(Child *child, const void *bytes, size_t size);
/* Reads what it has printed, waiting up to the timeout for the first byte, and sets `*size`. */
ChildPipe child_read(Child *child, void *bytes, size_t capacity, size_t *size, Micros timeout_us);
/* Closes its standard input, which asks most programs to finish. */
void child_close_input(Child *child);
/* Whether it has ended, without waiting. `*status` is then its exit status, or 128 plus the number
 * of the signal that killed it. */
bool child_ended(Child *child, int *status);
/* Kills it and whatever it started, frees it, and sets `*child` to NULL. That may be NULL already.
 */
void child_stop(Child **child);
