#include "server/daemon/state_trouble.h"

#include "server/daemon/state.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32 /* which has no user ids, and whose stat follows no link */
#define lstat stat
#define geteuid() 0
#define getegid() 0
#endif

unsigned state_user_id(void) {
    return geteuid();
}

bool state_may_exist(const char *folder) {
    struct stat status;
    const StatePath database = state_path(folder, DATABASE_NAME);
    if (lstat(database.text, &status) == 0 || errno == EACCES) {
        return true;
    }
    /* A link to a disk that is not mounted. */
    return lstat(folder, &status) == 0 && stat(folder, &status) != 0;
}

/* Returns why the first such file cannot be used, as an errno, or 0 if there is none. */
static int find_forbidden(const char *folder, StatePath *path) {
    static const char *const NAMES[] = {".", LOCK_NAME, DATABASE_NAME, DATABASE_NAME "-wal",
                                        DATABASE_NAME "-shm"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        *path = state_path(folder, NAMES[i]);
        if (access(path->text, R_OK | W_OK) != 0 && errno != ENOENT && errno != ENOTDIR) {
            const int cause = errno;
            if (i == 0) {
                snprintf(path->text, sizeof path->text, "%s", folder);
            }
            return cause;
        }
    }
    return 0;
}

bool state_is_forbidden(const char *folder) {
    return find_forbidden(folder, &(StatePath){0}) != 0;
}

void state_explain_trouble(const char *folder, const char *cause, char text[CLI_LINE_SIZE]) {
    const unsigned user = state_user_id();
    const int used = snprintf(text, CLI_LINE_SIZE,
                              "Cannot use the state folder %.200s as user %u: ", folder, user);
    char *rest = text + used;
    const size_t room = CLI_LINE_SIZE - (size_t)used;
    StatePath path;
    struct stat status;
    const int forbidden = find_forbidden(folder, &path);
    if (forbidden == EROFS) {
        snprintf(rest, room, "%s. Mount it for writing.", strerror(forbidden));
    } else if (forbidden == 0 || stat(path.text, &status) != 0) {
        snprintf(rest, room, "%s. Check that this user can reach it, and that its disk has space.",
                 forbidden == 0 ? cause : strerror(forbidden));
    } else if ((unsigned)status.st_uid != user) {
        snprintf(rest, room,
                 "permission is denied, since %.220s belongs to user %u. As root, run \"chown -R "
                 "%u:%u %.200s/\", or for a container the same on what is mounted there.",
                 path.text, (unsigned)status.st_uid, user, (unsigned)getegid(), folder);
    } else {
        snprintf(rest, room,
                 "permission to write %.220s is denied. Run \"chmod -R u+rwX %.200s/\".", path.text,
                 folder);
    }
}
