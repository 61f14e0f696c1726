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

/* The copy inherits the header's mark of a database with a write-ahead log, and with that mark it
 * could not be read from a read-only disk. SQLite's file format gives these two bytes. */
static bool mark_as_single_file(FILE *file) {
    enum { VERSIONS_OFFSET = 18 };
    return fseek(file, VERSIONS_OFFSET, SEEK_SET) == 0 && fwrite("\1\1", 2, 1, file) == 1 &&
           fflush(file) == 0;
}

int copy_database(sqlite3 *source, const char *path, CopyKind kind) {
    char *partial = sqlite3_mprintf("%s.partial", path);
    if (partial == NULL) {
        return SQLITE_NOMEM;
    }
    remove(partial); /* so that root follows no link that the server's user has left there */
    FILE *file = os_create_private(partial);
    if (file == NULL) {
        sqlite3_free(partial);
        return SQLITE_CANTOPEN;
    }
    int result = copy_pages(source, partial);
    if (result == SQLITE_OK && !mark_as_single_file(file)) {
        result = SQLITE_IOERR;
    }
    if (result == SQLITE_OK && kind == COPY_DURABLE && !os_sync_file(file)) {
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
