#include "server/daemon/backup.h"

#include "server/daemon/admin_socket.h"
#include "server/daemon/state.h"
#include "server/daemon/state_trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <io.h>
#endif

/* Where a backup is put together and checked, so that a bad one never touches the state. */
#define STAGED_NAME "restoring.db"

static void make_binary(FILE *stream) {
#ifdef _WIN32
    _setmode(fileno(stream), O_BINARY);
#else
    (void)stream;
#endif
}

static bool copy_stream(FILE *from, FILE *to) {
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, from)) > 0;) {
        if (fwrite(block, 1, size, to) != size) {
            return false;
        }
    }
    return !ferror(from) && fflush(to) == 0;
}

bool backup_is_asked_for(const Options *options) {
    char word[16];
    char more;
    return options->has_admin && sscanf(options->admin, "%15s %c", word, &more) == 1 &&
           strcasecmp(word, "backup") == 0;
}

static int print_file(const char *path) {
    FILE *file = fopen(path, "rb");
    remove(path); /* now, so that nothing is left if the reader is slow and this is killed */
    make_binary(stdout);
    const bool printed = file != NULL && copy_stream(file, stdout);
    const int cause = errno;
    if (file != NULL) {
        fclose(file);
    }
    remove(path); /* Windows removes no open file */
    if (!printed) {
        return cli_fail(PROGRAM, EXIT_FAILURE, "The backup was cut short, so do not keep it: %s.",
                        strerror(cause));
    }
    return EXIT_SUCCESS;
}

int backup_write(const Options *options) {
    if (isatty(fileno(stdout))) {
        return cli_fail(
            PROGRAM, EXIT_USAGE,
            "A terminal would corrupt the backup. Add \"> pong.db\". With docker compose "
            "exec add -T too, and with docker exec or kubectl leave out -t.");
    }
    char folder[OS_PATH_SIZE];
    const int status = admin_socket_ask(options, folder);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    char name[32];
    snprintf(name, sizeof name, "backup-%d.db", os_process_id());
    const StatePath copy = state_path(folder, name);
    const DatabaseError error =
        database_copy_file(state_path(folder, DATABASE_NAME).text, copy.text);
    if (error.fault != DATABASE_OK) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "No backup was made: %s. It needs room for a second copy of the state in "
                        "%.300s, and a server that started on a full disk must be restarted first.",
                        error.cause, folder);
    }
    return print_file(copy.text);
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static void remove_staged(const char *folder) {
    remove(state_path(folder, STAGED_NAME).text);
    remove(state_path(folder, STAGED_NAME "-wal").text);
    remove(state_path(folder, STAGED_NAME "-shm").text);
}

static bool stage(FILE *from, StatePath to) {
    FILE *file = os_create_private(to.text);
    if (file == NULL) {
        return false;
    }
    const bool copied = copy_stream(from, file) && os_sync_file(file);
    const int cause = errno;
    fclose(file);
    errno = cause;
    return copied;
}

/* In a copy of a whole state folder, the latest changes are in the log beside the database. */
static bool stage_any_log(const char *source, const char *folder) {
    char path[sizeof(StatePath)];
    snprintf(path, sizeof path, "%s-wal", source);
    FILE *log = fopen(path, "rb");
    if (log == NULL) {
        return errno == ENOENT;
    }
    const bool staged = stage(log, state_path(folder, STAGED_NAME "-wal"));
    fclose(log);
    return staged;
}

/* Root restores on behalf of the server, which must be able to open the result. The server's user
 * is taken to be the first other than root who owns the folder, the old state, or the place in
 * which the folder has just been made. */
static bool give_to_servers_user(const char *folder, bool folder_is_new) {
#ifdef _WIN32
    (void)folder, (void)folder_is_new;
    return true;
#else
    const char *const CLUES[] = {".", DATABASE_NAME, folder_is_new ? ".." : LOCK_NAME};
    for (size_t i = 0; geteuid() == 0 && i < sizeof CLUES / sizeof *CLUES; i++) {
        struct stat clue;
        if (stat(state_path(folder, CLUES[i]).text, &clue) == 0 && clue.st_uid != 0) {
            return (!folder_is_new || lchown(folder, clue.st_uid, clue.st_gid) == 0) &&
                   lchown(state_path(folder, LOCK_NAME).text, clue.st_uid, clue.st_gid) == 0 &&
                   lchown(state_path(folder, STAGED_NAME).text, clue.st_uid, clue.st_gid) == 0;
        }
    }
    return true;
#endif
}

/* The old state is renamed and not read, since it may well be damaged. Its log goes with it, which
 * keeps it whole and keeps that log from being applied to the backup. */
static bool set_aside(const char *folder, char kept[static 40]) {
    int number = 1;
    do {
        snprintf(kept, 40, "replaced-%d.db", number++);
    } while (exists(state_path(folder, kept).text));
    char kept_log[48];
    snprintf(kept_log, sizeof kept_log, "%s-wal", kept);
    const char *const MOVES[][2] = {{DATABASE_NAME, kept}, {DATABASE_NAME "-wal", kept_log}};
    for (size_t i = 0; i < sizeof MOVES / sizeof *MOVES; i++) {
        if (!os_replace_file(state_path(folder, MOVES[i][0]).text,
                             state_path(folder, MOVES[i][1]).text) &&
            errno != ENOENT) {
            return false;
        }
    }
    remove(state_path(folder, DATABASE_NAME "-shm").text);
    return true;
}

static int fail_for_folder(const char *folder, const char *cause) {
    char text[CLI_LINE_SIZE];
    state_explain_trouble(folder, cause, text);
    return cli_fail(PROGRAM, EXIT_FAILURE, "Nothing was restored. %s", text);
}

static int check_and_replace(const char *folder) {
    const StatePath staged = state_path(folder, STAGED_NAME);
    const DatabaseError error = database_check(staged.text);
    if (error.fault == DATABASE_NEWER) {
        return cli_fail(
            PROGRAM, EXIT_FAILURE,
            "Nothing was restored: that backup is from a newer version of Pong. Restore "
            "it with that version.");
    }
    if (error.fault == DATABASE_DAMAGED) {
        return cli_fail(
            PROGRAM, EXIT_FAILURE,
            "Nothing was restored: that is not a whole backup of a Pong server. It may be "
            "empty, cut short, compressed, or changed by a terminal on its way.");
    }
    if (error.fault != DATABASE_OK) {
        return fail_for_folder(folder, error.cause);
    }
    char kept[40];
    if (!set_aside(folder, kept) ||
        !os_replace_file(staged.text, state_path(folder, DATABASE_NAME).text)) {
        return fail_for_folder(folder, strerror(errno));
    }
    cli_print("Restored the state in %s.", folder);
    if (exists(state_path(folder, kept).text)) {
        cli_print("The state that was there is kept as %s.", kept);
    }
    return EXIT_SUCCESS;
}

static int restore_from(FILE *input, const char *source, const char *folder) {
    const bool folder_is_new = !exists(folder);
    FILE *lock = state_lock_folder(folder);
    if (lock == NULL && errno == EAGAIN) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "Nothing was restored: a server is running on %.300s. Stop it first.",
                        folder);
    }
    if (lock == NULL) {
        return fail_for_folder(folder, strerror(errno));
    }
    remove_staged(folder);
    const bool staged = stage(input, state_path(folder, STAGED_NAME)) &&
                        give_to_servers_user(folder, folder_is_new) &&
                        (input == stdin || stage_any_log(source, folder));
    int status = EXIT_FAILURE;
    if (staged) {
        status = check_and_replace(folder);
    } else if (ferror(input)) {
        cli_fail(PROGRAM, status, "Nothing was restored: %.300s cannot be read: %s.", source,
                 strerror(errno));
    } else {
        fail_for_folder(folder, strerror(errno));
    }
    remove_staged(folder);
    fclose(lock);
    return status;
}

int backup_restore(const Options *options) {
    char folder[OS_PATH_SIZE];
    if (!state_find_folder(options, folder)) {
        return cli_fail(PROGRAM, EXIT_USAGE, "--restore needs a folder. Give it as --state-dir.");
    }
    const char *source = options->restore;
    if (strcmp(source, "-") == 0) {
        if (isatty(fileno(stdin))) {
            return cli_fail(PROGRAM, EXIT_USAGE,
                            "A terminal would corrupt the backup. Add \"< pong.db\". With docker "
                            "compose run add -T too, and with docker run give -i without -t.");
        }
        make_binary(stdin);
        return restore_from(stdin, source, folder);
    }
    FILE *input = fopen(source, "rb");
    if (input == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "Nothing was restored: %.300s cannot be read: %s. In a container, give "
                        "\"--restore -\" and the backup on standard input.",
                        source, strerror(errno));
    }
    const int status = restore_from(input, source, folder);
    fclose(input);
    return status;
}
