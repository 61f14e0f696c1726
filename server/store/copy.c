#include "server/store/copy.h"

#include "shared/os/os.h"

static int copy_pages(sqlite3 *source, const char *path) {
    sqlite3 *copy = NULL;
    int result = sqlite3_open(path, &copy);
    if (result == SQLITE_OK) {
        /* An unfinished copy is thrown away, so it needs no journal. The caller syncs it. */
        result = sqlite3_exec(copy,
                              "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF;"
                              "PRAGMA synchronous = OFF; PRAGMA cache_size = -256",
                              NULL, NULL, NULL);
    }
    if (result == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source, "main");
        result = backup == NULL ? sqlite3_errcode(copy) : sqlite3_backup_step(backup, -1);
        sqlite3_backup_finish(backup);
    }
    sqlite3_close(copy);
    return result == SQLITE_DONE ? SQLITE_OK : result;
}

int copy_database(sqlite3 *source, const char *path) {
    char *partial = sqlite3_mprintf("%s.partial", path);
    FILE *file = partial == NULL ? NULL : os_create_private(partial);
    if (file == NULL) {
        sqlite3_free(partial);
        return SQLITE_CANTOPEN;
    }
    int result = copy_pages(source, partial);
    if (result == SQLITE_OK && !os_sync_file(file)) {
        result = SQLITE_IOERR;
    }
    fclose(file);
    if (result == SQLITE_OK && !os_replace_file(partial, path)) {
        result = SQLITE_IOERR;
    }
    if (result != SQLITE_OK) {
        remove(partial);
    }
    sqlite3_free(partial);
    return result;
}
