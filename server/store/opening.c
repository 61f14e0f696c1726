/* Opens, checks, copies and closes the file. database.c has the rest of database.h. */
#include "server/store/connection.h"
#include "server/store/copy.h"
#include "server/store/migrations.h"

#include <stdlib.h>
#include <sys/stat.h>

static void prepare_statements(Database *database) {
    for (Query query = 0; query < QUERY_COUNT && database->result == SQLITE_OK; query++) {
        check(database, tables_prepare(database->connection, query, &database->statements[query]));
    }
}

/* One transaction, synced before WAL mode begins, so that a crash cannot lose the identity. */
static void create(Database *database, const StoredState *state) {
    execute(database, "BEGIN IMMEDIATE");
    if (database->result == SQLITE_OK && check(database, tables_create(database->connection))) {
        prepare_statements(database);
        database_add_identity(database, state);
        run(database, QUERY_COMMIT);
    }
}

/* Without this, closing a database that was only read would fold its WAL into it. */
static void leave_untouched(Database *database, bool untouched) {
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)untouched, NULL);
}

static void connect_to(Database *database, const char *path, int flags) {
    if (check(database, sqlite3_open_v2(path, &database->connection, flags, NULL))) {
        leave_untouched(database, true);
        sqlite3_busy_timeout(database->connection, 1000);
    }
}

/* 0 for a file with nothing in it yet. */
static int64_t read_format(Database *database) {
    execute(database, "PRAGMA cache_size = -256; PRAGMA temp_store = MEMORY");
    const int64_t application = select_integer(database, "PRAGMA application_id");
    const int64_t format = select_integer(database, "PRAGMA user_version");
    if (application == 0 && select_integer(database, "SELECT count(*) FROM sqlite_master") == 0) {
        return 0;
    }
    return require(database, application == STATE_APPLICATION_ID && format >= 1) ? format : 0;
}

/* Leaves the transaction of any migration open, for the caller to commit or not. */
static void migrate_and_read(Database *database, int64_t format, Micros now, StoredState *state) {
    if (format < STATE_FORMAT && database->result == SQLITE_OK) {
        check(database, migrations_begin(database->connection, (int)format));
    }
    prepare_statements(database);
    database_read_state(database, now, state);
}

static DatabaseError start(Database *database, const char *path, bool exclusive, Micros now,
                           StoredState *state) {
    connect_to(database, path == NULL ? ":memory:" : path,
               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (database->result != SQLITE_OK) {
        return take_error(database);
    }
    execute(database, exclusive ? "PRAGMA locking_mode = EXCLUSIVE" : "");
    const int64_t format = read_format(database);
    if (format > STATE_FORMAT) {
        return (DatabaseError){DATABASE_NEWER, ""};
    }
    if (format == 0) {
        create(database, state);
        database_read_state(database, now, state);
    } else {
        require(database, select_integer(database, "SELECT count(*) FROM pragma_quick_check"
                                                   " WHERE quick_check = 'ok'") == 1);
        if (format < STATE_FORMAT && database->result == SQLITE_OK) {
            check(database, migrations_keep_copy(database->connection, path, (int)format));
        }
        migrate_and_read(database, format, now, state);
        execute(database, format < STATE_FORMAT ? "COMMIT" : "");
    }
    check(database,
          sqlite3_db_readonly(database->connection, "main") ? SQLITE_READONLY : SQLITE_OK);
    /* The last of these reads, which makes the write-ahead log's file for placement.c to watch. */
    execute(database,
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version");
    leave_untouched(database, database->result != SQLITE_OK);
    return take_error(database);
}

Database *database_open(const DatabaseOptions *options, Micros now, StoredState *state,
                        DatabaseError *error) {
    *error = (DatabaseError){DATABASE_UNAVAILABLE, sqlite3_errstr(SQLITE_NOMEM)};
    /* Shared access lets an operator back up a running server, but needs a 32 KiB file beside the
     * database. A full disk has no room for that, and exclusive access does without it. */
    for (int exclusive = 0; exclusive <= 1 && error->fault == DATABASE_UNAVAILABLE; exclusive++) {
        Database *database = calloc(1, sizeof *database);
        if (database == NULL) {
            break;
        }
        database->invite_limit = options->invite_limit;
        *error = start(database, options->path, exclusive, now, state);
        if (error->fault == DATABASE_OK) {
            return database;
        }
        changes_clear(&state->contents);
        database_close(database);
    }
    return NULL;
}

static void disconnect(Database *database) {
    for (Query query = 0; query < QUERY_COUNT; query++) {
        sqlite3_finalize(database->statements[query]);
    }
    if (database->damaged && database->connection != NULL) {
        leave_untouched(database, true);
    }
    sqlite3_close(database->connection);
}

void database_close(Database *database) {
    disconnect(database);
    free(database);
}

void database_abandon(Database *database) {
    leave_untouched(database, true);
    database_close(database);
}

DatabaseError database_copy(Database *database, const char *to) {
    check(database, copy_database(database->connection, to, COPY_DURABLE));
    return take_error(database);
}

DatabaseError database_copy_file(const char *from, const char *to) {
    Database database = {0};
    connect_to(&database, from, SQLITE_OPEN_READONLY);
    execute(&database, "PRAGMA cache_size = -256");
    if (database.result == SQLITE_OK) {
        check(&database, copy_database(database.connection, to, COPY_TEMPORARY));
    }
    const DatabaseError error = take_error(&database);
    disconnect(&database);
    return error;
}

/* SQLite reads the missing end of a page as zeros, which its own check may not notice. */
static bool has_all_its_bytes(Database *database, const char *path) {
    const int64_t pages = select_integer(database, "PRAGMA page_count");
    struct stat status;
    return stat(path, &status) == 0 &&
           status.st_size == pages * select_integer(database, "PRAGMA page_size");
}

DatabaseError database_check(const char *path) {
    Database database = {0};
    connect_to(&database, path, SQLITE_OPEN_READWRITE);
    const int64_t format = read_format(&database);
    DatabaseError error = {DATABASE_NEWER, ""};
    if (format <= STATE_FORMAT) {
        require(&database, format > 0);
        /* The check looks each row up in each index, which a large cache makes far quicker. */
        execute(&database, "PRAGMA journal_mode = DELETE; PRAGMA cache_size = -32000");
        require(&database, select_integer(&database, "SELECT count(*) FROM pragma_integrity_check"
                                                     " WHERE integrity_check = 'ok'") == 1);
        require(&database, has_all_its_bytes(&database, path));
        StoredState stored = {0};
        migrate_and_read(&database, format, 0, &stored);
        changes_clear(&stored.contents);
        error = take_error(&database);
    }
    disconnect(&database);
    return error;
}
