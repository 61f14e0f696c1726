#include "server/store/placement.h"

#include "shared/os/os.h"

#include <sys/stat.h>

enum { SIDE_PATH_SIZE = OS_PATH_SIZE + 64 };

static FileId identify(const char *path, const char *suffix) {
    char name[SIDE_PATH_SIZE];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    struct stat status;
    return stat(name, &status) == 0 ? (FileId){status.st_dev, status.st_ino} : (FileId){0};
}

static bool is_same(FileId one, FileId other) {
    return one.device == other.device && one.inode == other.inode;
}

static void remove_side_file(const char *path, const char *suffix) {
    char name[SIDE_PATH_SIZE];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    remove(name);
}

Placement placement_of(const char *path) {
    return (Placement){identify(path, ""), identify(path, "-wal")};
}

bool placement_holds(const Placement *placement, const char *path) {
    const Placement now = placement_of(path);
    return is_same(now.database, placement->database) && is_same(now.log, placement->log);
}

DatabaseError placement_restore(Placement *placement, Database **database,
                                const DatabaseOptions *options, Micros now) {
    const char *path = options->path;
    const Placement found = placement_of(path);
    const bool replaced =
        found.database.inode != 0 && !is_same(found.database, placement->database);
    /* SQLite would apply our write-ahead log to whichever database it found beside it. */
    if (!replaced || is_same(found.log, placement->log)) {
        remove_side_file(path, "-wal");
        remove_side_file(path, "-shm");
    }
    if (replaced) {
        return (DatabaseError){DATABASE_UNAVAILABLE, "another state.db has been put there"};
    }
    DatabaseError error = database_copy(*database, path);
    if (error.fault != DATABASE_OK) {
        return error;
    }
    placement->database = identify(path, "");
    StoredState stored = {0};
    Database *reopened = database_open(options, now, &stored, &error);
    if (reopened != NULL) {
        changes_clear(&stored.contents);
        database_abandon(*database);
        *database = reopened;
        *placement = placement_of(path);
    }
    return error;
}
