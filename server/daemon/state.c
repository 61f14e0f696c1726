#include "server/daemon/state.h"

#include "server/lobby/moderation.h"
#include "shared/net/secrets.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define DATABASE_NAME "state.db"

/* Under 40 MB on the disk. */
enum { INVITE_LIMIT = 200000, FILE_PATH_SIZE = OS_PATH_SIZE + 32 };

static bool wants_none(const Options *options) {
    return strcmp(options->state_dir, "none") == 0;
}

bool state_find_folder(const Options *options, char folder[OS_PATH_SIZE]) {
    const char *systemd = getenv("STATE_DIRECTORY"); /* a list, split by colons */
    char home[OS_PATH_SIZE];
    int length = OS_PATH_SIZE;
    if (options->state_dir[0] != '\0') {
        length =
            wants_none(options) ? length : snprintf(folder, OS_PATH_SIZE, "%s", options->state_dir);
    } else if (systemd != NULL && systemd[0] == '/') {
        length = snprintf(folder, OS_PATH_SIZE, "%.*s", (int)strcspn(systemd, ":"), systemd);
    } else if (os_user_folder(OS_STATE_FOLDER, home)) {
        length = snprintf(folder, OS_PATH_SIZE, "%s/server-%d", home, options->port);
    }
    return length < OS_PATH_SIZE;
}

static void report(void *context, DatabaseError error) {
    const State *state = context;
    if (error.fault == DATABASE_OK) {
        log_warning(state->log, "The state in %.300s is being saved again.", state->folder);
    } else if (error.fault == DATABASE_DAMAGED) {
        log_warning(state->log,
                    "%.300s/" DATABASE_NAME " is damaged, and nothing more is written to it. Play "
                    "goes on. Stop the server, and restore a backup or move the folder away.",
                    state->folder);
    } else {
        log_warning(state->log,
                    "Cannot save the state in %.300s: %s. Play goes on, and changes wait in "
                    "memory, where a restart would lose them. Free some space, or check the disk.",
                    state->folder, error.cause);
    }
}

static DatabaseError open_store(State *state, const char *path) {
    secure_random(state->stored.identity_seed, sizeof state->stored.identity_seed);
    DatabaseError error;
    state->store =
        store_open(&(StoreOptions){{path, INVITE_LIMIT}, report, state}, &state->stored, &error);
    return error;
}

/* SQLite would make the file readable by all, and gives its side files the same mode. */
static bool make_private(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        return (status.st_mode & (S_IRWXG | S_IRWXO)) == 0 ||
               chmod(path, status.st_mode & S_IRWXU) == 0 || errno == EPERM;
    }
    FILE *file = errno == ENOENT ? os_create_private(path) : NULL;
    return file != NULL && fclose(file) == 0;
}

typedef enum Opening { OPENED, UNUSABLE, REFUSED } Opening;

/* Prints why the start is REFUSED, or sets `cause` for a folder that is UNUSABLE. */
static Opening open_folder(State *state, const char **cause) {
    char path[FILE_PATH_SIZE];
    snprintf(path, sizeof path, "%s/lock", state->folder);
    const bool has_folder = os_make_folder(state->folder);
    state->lock = has_folder ? os_open_locked(path) : NULL;
    if (state->lock == NULL && has_folder && errno == EAGAIN) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "The state folder %.300s is in use by another server. Stop that one, or give this "
                 "one its own --port and --state-dir.",
                 state->folder);
        return REFUSED;
    }
    snprintf(path, sizeof path, "%s/" DATABASE_NAME, state->folder);
    if (state->lock == NULL || !make_private(path)) {
        *cause = strerror(errno);
        return UNUSABLE;
    }
    const DatabaseError error = open_store(state, path);
    *cause = error.cause;
    if (error.fault == DATABASE_NEWER) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "%.300s is from a newer version of Pong, and is left as it is. Run that version, "
                 "or give this one another --state-dir.",
                 path);
    } else if (error.fault == DATABASE_DAMAGED) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "%.300s is damaged or is not Pong's, and is left as it is. Restore a backup, or "
                 "move " DATABASE_NAME "* away to start afresh, which ends all invites and bans.",
                 path);
    }
    return error.fault == DATABASE_OK            ? OPENED
           : error.fault == DATABASE_UNAVAILABLE ? UNUSABLE
                                                 : REFUSED;
}

static void unlock(State *state) {
    if (state->lock != NULL) {
        fclose(state->lock);
        state->lock = NULL;
    }
}

bool state_open(State *state, const Options *options, Log *log) {
    *state = (State){.log = log};
    const char *cause = "there is no home folder";
    const Opening opening =
        state_find_folder(options, state->folder) ? open_folder(state, &cause) : UNUSABLE;
    if (opening == OPENED) {
        return true;
    }
    unlock(state);
    if (opening == REFUSED) {
        return false;
    }
    if (options->state_dir[0] == '\0') {
        snprintf(state->warning, sizeof state->warning,
                 "Running from memory, so a restart ends all matches, invites and bans. Cannot use "
                 "the state folder \"%.300s\": %s. Make it writable, or set --state-dir.",
                 state->folder, cause);
    } else if (!wants_none(options)) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "Cannot use the state folder %.300s: %s. Give --state-dir a folder that this user "
                 "can write to, or \"none\".",
                 options->state_dir, cause);
        return false;
    }
    state->folder[0] = '\0';
    if (open_store(state, NULL).fault != DATABASE_OK) {
        cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    }
    return state->store != NULL;
}

static void follow_calendar(ServerCore *core, Micros now, void *unused) {
    (void)unused;
    lobby_follow_calendar(server_core_lobby(core), time(NULL), now);
}

static void restore(ServerCore *core, Micros now, void *context) {
    State *state = context;
    Lobby *lobby = server_core_lobby(core);
    const Changes *contents = &state->stored.contents;
    lobby_restore_bans(lobby, contents->bans, contents->ban_count);
    follow_calendar(core, now, NULL);
    lobby_restore_revoked(lobby, contents->revoked, contents->revoked_count);
    int restored = 0;
    for (int i = 0; i < contents->room_count; i++) {
        restored += lobby_restore_room(lobby, contents->rooms[i].room, now);
    }
    state->rooms_restored = restored;
    if (restored < contents->room_count) {
        snprintf(state->warning, sizeof state->warning,
                 "%d stored rooms were closed, because they do not fit under --max-players or "
                 "cannot be read. Their invites still work.",
                 contents->room_count - restored);
    }
}

void state_restore(State *state, Server *server) {
    server_call(server, restore, state);
    changes_clear(&state->stored.contents);
}

void state_tick(State *state, Server *server) {
    server_call(server, follow_calendar, NULL);
    store_tick(state->store);
}

bool state_is_saved(const State *state) {
    return state->folder[0] != '\0' && !store_is_failing(state->store);
}

void state_close(State *state) {
    if (!store_close(state->store)) {
        log_warning(state->log, "The latest changes could not be saved in %.300s, and are lost.",
                    state->folder);
    }
    changes_clear(&state->stored.contents);
    unlock(state);
}
