#include "server/daemon/state.h"

#include "server/daemon/state_trouble.h"
#include "server/lobby/moderation.h"
#include "shared/net/secrets.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Under 40 MB on the disk. */
enum { INVITE_LIMIT = 200000 };

StatePath state_path(const char *folder, const char *name) {
    StatePath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

FILE *state_lock_folder(const char *folder) {
    return os_make_folder(folder) ? os_open_locked(state_path(folder, LOCK_NAME).text) : NULL;
}

bool state_find_folder(const Options *options, char folder[OS_PATH_SIZE]) {
    char home[OS_PATH_SIZE];
    int length = OS_PATH_SIZE;
    if (options->state_dir[0] != '\0') {
        if (!options_want_no_state(options)) {
            length = snprintf(folder, OS_PATH_SIZE, "%s", options->state_dir);
        }
    } else if (options->state_directories != NULL) {
        const char *list = options->state_directories;
        length = snprintf(folder, OS_PATH_SIZE, "%.*s", (int)strcspn(list, ":"), list);
    } else if (os_user_folder(OS_STATE_FOLDER, home)) {
        length = snprintf(folder, OS_PATH_SIZE, "%s/server-%d", home, options->port);
    }
    return length < OS_PATH_SIZE;
}

static void report(void *context, DatabaseError error) {
    const State *state = context;
    if (error.fault == DATABASE_OK) {
        log_warning(state->log, "The state in %.300s is being saved again.", state->folder);
    } else if (error.fault == DATABASE_GONE) {
        log_warning(
            state->log,
            "The state in %.300s has been deleted or moved. The server still has all of it, "
            "and will try to save it there again.",
            state->folder);
    } else if (error.fault == DATABASE_DAMAGED) {
        log_warning(state->log,
                    "%.300s/" DATABASE_NAME " is damaged, and nothing more is written to it. Play "
                    "goes on. Stop the server, and restore a backup or move the folder away.",
                    state->folder);
    } else {
        log_warning(
            state->log,
            "Cannot save the state in %.300s: %s. Play goes on, and changes wait in "
            "memory, where a restart would lose them. Free some space, or check the folder.",
            state->folder, error.cause);
    }
}

static void unlock(State *state) {
    if (state->lock != NULL) {
        fclose(state->lock);
        state->lock = NULL;
    }
}

static const char *remake_folder(void *context) {
    State *state = context;
    unlock(state);
    state->lock = state_lock_folder(state->folder);
    if (state->lock == NULL) {
        return errno == EAGAIN ? "another server has taken the folder" : strerror(errno);
    }
    state->was_remade = true;
    return NULL;
}

/* The seed in `state->stored` becomes the identity, if the state has none yet. */
static DatabaseError open_store(State *state, const char *path) {
    const StoreOptions options = {.database = {.path = path, .invite_limit = INVITE_LIMIT},
                                  .report = report,
                                  .remake_folder = remake_folder,
                                  .context = state};
    DatabaseError error;
    state->store = store_open(&options, &state->stored, &error);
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

static Opening refuse(const char *path, const char *cause_and_cure) {
    cli_fail(PROGRAM, EXIT_FAILURE, "Cannot use %.300s as user %u: %s.", path, state_user_id(),
             cause_and_cure);
    return REFUSED;
}

/* Prints why the start is REFUSED, or sets `cause` for a folder that is UNUSABLE. */
static Opening open_folder(State *state, const char **cause) {
    state->lock = state_lock_folder(state->folder);
    if (state->lock == NULL && errno == EAGAIN) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "The state folder %.300s is in use by another server. Stop that one, or give this "
                 "one its own --port and --state-dir.",
                 state->folder);
        return REFUSED;
    }
    state->database = state_path(state->folder, DATABASE_NAME);
    const char *path = state->database.text;
    if (state->lock == NULL || state_is_forbidden(state->folder) || !make_private(path)) {
        *cause = strerror(errno);
        return UNUSABLE;
    }
    const DatabaseError error = open_store(state, path);
    switch (error.fault) {
    case DATABASE_OK:
        return OPENED;
    case DATABASE_NEWER:
        return refuse(path, "it is from a newer version of Pong, and is left as it is. Run that "
                            "version, or give this one another --state-dir");
    case DATABASE_DAMAGED:
        return refuse(path,
                      "it is damaged or is not Pong's, and is left as it is. Give --restore a "
                      "backup, or move " DATABASE_NAME
                      "* away to start afresh, which ends all invites and bans");
    default:
        *cause = error.cause;
        return UNUSABLE;
    }
}

static bool open_in_memory(State *state) {
    state->folder[0] = '\0';
    if (open_store(state, NULL).fault != DATABASE_OK) {
        cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    }
    return state->store != NULL;
}

/* Starting from memory gives the server a new identity and no bans, and it looks healthy. So it
 * happens unasked only where nothing can be lost: nobody named the folder, and it holds no state.
 */
bool state_open(State *state, const Options *options, Log *log) {
    *state = (State){.log = log};
    secure_random(state->stored.identity_seed, sizeof state->stored.identity_seed);
    if (options_want_no_state(options)) {
        if (options->secret != NULL) {
            const PasswordKey hash = password_key(options->secret);
            static_assert(sizeof hash == sizeof state->stored.identity_seed, "a whole seed");
            memcpy(state->stored.identity_seed, &hash, sizeof hash);
        }
        return open_in_memory(state);
    }
    const bool is_named = options_name_the_state(options);
    const char *cause = is_named ? "its name is too long" : "there is no home folder";
    const bool found = state_find_folder(options, state->folder);
    const bool is_needed = is_named || (found && state_may_exist(state->folder));
    const Opening opening = found ? open_folder(state, &cause) : UNUSABLE;
    if (opening == OPENED) {
        return true;
    }
    unlock(state);
    if (opening == REFUSED) {
        return false;
    }
    if (is_needed) {
        char trouble[CLI_LINE_SIZE];
        state_explain_trouble(state->folder, cause, trouble);
        cli_fail(PROGRAM, EXIT_FAILURE, "%s Or give --state-dir another folder, or \"none\".",
                 trouble);
        return false;
    }
    snprintf(state->warning, sizeof state->warning,
             "Running from memory, so a restart ends all matches, invites and bans. Cannot use "
             "the state folder \"%.300s\": %s. Make it writable, or set --state-dir.",
             state->folder, cause);
    return open_in_memory(state);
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
    const RestoredRooms rooms =
        lobby_restore(lobby, contents->records, contents->record_count, now);
    state->rooms_restored = rooms.restored;
    if (rooms.closed > 0) {
        snprintf(state->warning, sizeof state->warning,
                 "%d stored rooms were closed, because they do not fit under --max-players or "
                 "cannot be read. Their invites still work.",
                 rooms.closed);
    }
}

void state_restore(State *state, Server *server) {
    server_call(server, restore, state);
    changes_clear(&state->stored.contents);
}

void state_follow_calendar(Server *server) {
    server_call(server, follow_calendar, NULL);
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
