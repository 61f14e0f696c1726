#include "shared/os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };
/* The child's descriptor for the lifeline. Shell scripts take those below 10 for themselves. */
enum { LIFELINE_DESCRIPTOR = 63 };

struct Child {
    pid_t id;
    /* Pipes, of which this process keeps one end each. A closed end is -1. */
    int input[2];
    int output[2];
    int lifeline[2];
};

static bool is_program_in(const char *folder, size_t length, const char *name,
                          char path[OS_PATH_SIZE]) {
    char found[OS_PATH_SIZE];
    struct stat file;
    if (folder[0] != '/' ||
        snprintf(found, sizeof found, "%.*s/%s", (int)length, folder, name) >= OS_PATH_SIZE ||
        stat(found, &file) != 0 || !S_ISREG(file.st_mode) || access(found, X_OK) != 0) {
        return false;
    }
    memcpy(path, found, strlen(found) + 1);
    return true;
}

bool child_find_program(const char *name, char path[OS_PATH_SIZE]) {
    const char *folders = getenv("PATH");
    while (folders != NULL && *folders != '\0') {
        const size_t length = strcspn(folders, ":");
        if (is_program_in(folders, length, name, path)) {
            return true;
        }
        folders += length;
        folders += strspn(folders, ":");
    }
    char own[OS_PATH_SIZE];
    os_real_path("/proc/self/exe", own);
    return is_program_in(own, (size_t)(strrchr(own, '/') - own), name, path);
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* The caller frees the list, but not the texts in it. */
static char **variables_without(const char *prefix) {
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    char **kept = calloc(count + 1, sizeof *kept);
    for (size_t from = 0, to = 0; kept != NULL && from < count; from++) {
        if (prefix == NULL || strncmp(environ[from], prefix, strlen(prefix)) != 0) {
            kept[to++] = environ[from];
        }
    }
    return kept;
}

/* Returns 0 or an errno. The child leads a new process group, and has the default signals. */
static int spawn(Child *child, const ChildOptions *options) {
    char **variables = variables_without(options->hidden_variables);
    if (variables == NULL) {
        return ENOMEM;
    }
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, child->input[READ_END], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, child->output[WRITE_END], STDOUT_FILENO);
    if (options->read_errors) {
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    }
    const int spare = STDERR_FILENO + 1;
    posix_spawn_file_actions_adddup2(&files, child->lifeline[READ_END], spare);
    posix_spawn_file_actions_addclosefrom_np(&files, spare + 1);
    posix_spawn_file_actions_adddup2(&files, spare, LIFELINE_DESCRIPTOR);
    posix_spawn_file_actions_addclose(&files, spare);

    sigset_t signals;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);

    const int error = posix_spawnp(&child->id, options->arguments[0], &files, &attributes,
                                   (char *const *)options->arguments, variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    free(variables);
    return error;
}

/* The lifeline is a pipe that nothing is ever written to. The child holds its read end, and only
 * this process holds its write end, which the kernel closes however the process dies. That makes
 * the read end ready, and these settings have the kernel announce it by sending SIGKILL to the
 * child's whole group. PR_SET_PDEATHSIG would miss a program that a wrapper script started, and
 * would fire when the starting thread ended. */
static void arm_lifeline(const Child *child) {
    fcntl(child->lifeline[READ_END], F_SETOWN, -child->id);
    fcntl(child->lifeline[READ_END], F_SETSIG, SIGKILL);
    fcntl(child->lifeline[READ_END], F_SETFL, O_ASYNC);
}

Child *child_start(const ChildOptions *options) {
    Child *child = malloc(sizeof *child);
    if (child == NULL) {
        return NULL;
    }
    *child = (Child){.input = {-1, -1}, .output = {-1, -1}, .lifeline = {-1, -1}};
    const bool piped = pipe2(child->input, O_CLOEXEC) == 0 &&
                       pipe2(child->output, O_CLOEXEC) == 0 &&
                       pipe2(child->lifeline, O_CLOEXEC) == 0;
    const int error = piped ? spawn(child, options) : errno;
    if (error == 0) {
        arm_lifeline(child);
        fcntl(child->input[WRITE_END], F_SETFL, O_NONBLOCK);
    }
    close_end(&child->input[READ_END]);
    close_end(&child->output[WRITE_END]);
    close_end(&child->lifeline[READ_END]);
    if (error != 0) {
        child->id = 0;
        child_stop(&child);
        errno = error;
    }
    return child;
}

/* A write of up to PIPE_BUF bytes is whole or fails. */
ChildPipe child_write(Child *child, const void *bytes, size_t size) {
    if (write(child->input[WRITE_END], bytes, size) >= 0) {
        return CHILD_PIPE_OK;
    }
    return errno == EAGAIN ? CHILD_PIPE_NOT_READY : CHILD_PIPE_CLOSED;
}

ChildPipe child_read(Child *child, void *bytes, size_t capacity, size_t *size, Micros timeout_us) {
    *size = 0;
    struct pollfd output = {.fd = child->output[READ_END], .events = POLLIN};
    const struct timespec timeout = {.tv_sec = (time_t)(timeout_us / SECOND),
                                     .tv_nsec = timeout_us % SECOND * 1000};
    if (ppoll(&output, 1, &timeout, NULL) <= 0) {
        return CHILD_PIPE_NOT_READY;
    }
    const ssize_t got = read(output.fd, bytes, capacity);
    if (got <= 0) {
        return CHILD_PIPE_CLOSED;
    }
    *size = (size_t)got;
    return CHILD_PIPE_OK;
}

void child_close_input(Child *child) {
    close_end(&child->input[WRITE_END]);
}

/* This leaves the child unreaped. Its id then cannot pass to another process before child_stop
 * sends a signal to that id. */
bool child_ended(Child *child, int *status) {
    siginfo_t end = {0};
    if (waitid(P_PID, (id_t)child->id, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0) {
        return false;
    }
    *status = end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
    return true;
}

void child_stop(Child **child) {
    Child *stopped = *child;
    if (stopped == NULL) {
        return;
    }
    if (stopped->id > 0) {
        kill(-stopped->id, SIGKILL);
        kill(stopped->id, SIGKILL); /* in case it has left its group */
        waitpid(stopped->id, NULL, 0);
    }
    close_end(&stopped->input[WRITE_END]);
    close_end(&stopped->output[READ_END]);
    close_end(&stopped->lifeline[WRITE_END]);
    free(stopped);
    *child = NULL;
}
