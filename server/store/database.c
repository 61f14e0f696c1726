#include "server/store/database.h"

#include "server/store/copy.h"
#include "server/store/migrations.h"
#include "server/store/tables.h"
#include "shared/base/minmax.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The clock is stored this often at most, so that saving a point writes only that court's page. */
static const Micros CLOCK_STEP_US = 60 * SECOND;

/* The first error sticks in `result`, and the calls after it do nothing. */
struct Database {
    sqlite3 *connection;
    sqlite3_stmt *statements[QUERY_COUNT];
    int result;
    bool damaged;
    int invite_limit;
    Micros clock_offset_us; /* the state's clock, less the caller's */
    Micros clock_due_us;
};

typedef struct ServerRow {
    uint8_t identity_seed[IDENTITY_SEED_SIZE];
    Micros clock_us;
} ServerRow;

static const Column SERVER_COLUMNS[] = {
    COLUMN(BLOB, "identity_seed", ServerRow, identity_seed, 0),
    COLUMN(INTEGER, "clock_us", ServerRow, clock_us, INT64_MAX / 4),
    {0},
};

static bool check(Database *database, int result) {
    if (database->result == SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE) {
        database->result = result;
    }
    return database->result == SQLITE_OK;
}

static bool require(Database *database, bool valid) {
    return check(database, valid ? SQLITE_OK : SQLITE_CORRUPT);
}

/* Returns and clears the error. SQLITE_ERROR means that a table or column is missing. */
static DatabaseError take_error(Database *database) {
    const int result = database->result;
    database->result = SQLITE_OK;
    database->damaged |= result == SQLITE_CORRUPT || result == SQLITE_NOTADB ||
                         result == SQLITE_ERROR || result == SQLITE_CONSTRAINT;
    return (DatabaseError){result == SQLITE_OK ? DATABASE_OK
                           : database->damaged ? DATABASE_DAMAGED
                                               : DATABASE_UNAVAILABLE,
                           sqlite3_errstr(result)};
}

/* True while there are rows. After the last, or an error, the statement is ready for use again. */
static bool step(Database *database, sqlite3_stmt *statement) {
    const int result = database->result == SQLITE_OK ? sqlite3_step(statement) : SQLITE_DONE;
    check(database, result);
    if (result != SQLITE_ROW) {
        sqlite3_reset(statement);
    }
    return result == SQLITE_ROW;
}

static void run(Database *database, Query query) {
    step(database, database->statements[query]);
}

static void run_with(Database *database, Query query, int64_t parameter) {
    sqlite3_bind_int64(database->statements[query], 1, parameter);
    run(database, query);
}

static void execute(Database *database, const char *sql) {
    if (database->result == SQLITE_OK) {
        check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
    }
}

static int64_t select_integer(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    const bool found =
        check(database, sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL)) &&
        step(database, statement);
    const int64_t value = found ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return value;
}

static void read_records(Database *database, RecordKind kind, Changes *contents) {
    sqlite3_stmt *select = database->statements[record_query(kind, RECORD_GET)];
    while (step(database, select)) {
        SavedRecord record = {.kind = kind};
        require(database, columns_read(select, 0, RECORD_TABLES[kind].columns, &record));
        if (record.time_us != 0) {
            record.time_us -= database->clock_offset_us;
        }
        check(database, changes_append_record(contents, &record) ? SQLITE_OK : SQLITE_NOMEM);
    }
}

static void read_bans(Database *database, Changes *contents) {
    const int64_t count = select_integer(database, "SELECT count(*) FROM bans");
    changes_set_bans(contents, calloc((size_t)count + 1, sizeof(Ban)), 0);
    check(database, contents->bans == NULL ? SQLITE_NOMEM : SQLITE_OK);
    sqlite3_stmt *select = database->statements[QUERY_GET_BANS];
    while (contents->bans != NULL && step(database, select)) {
        Ban *ban = &contents->bans[contents->ban_count];
        require(database, columns_read(select, 0, BAN_COLUMNS, ban));
        ban->until_us -= database->clock_offset_us;
        contents->ban_count += contents->ban_count < count;
    }
}

static void read_revoked(Database *database, Changes *contents) {
    const int64_t count = select_integer(database, "SELECT count(*) FROM revoked_tickets");
    changes_set_revoked(contents, calloc((size_t)count + 1, sizeof(uint64_t)), 0);
    check(database, contents->revoked == NULL ? SQLITE_NOMEM : SQLITE_OK);
    sqlite3_stmt *select = database->statements[QUERY_GET_REVOKED];
    while (contents->revoked != NULL && step(database, select)) {
        contents->revoked[contents->revoked_count] = (uint64_t)sqlite3_column_int64(select, 0);
        contents->revoked_count += contents->revoked_count < count;
    }
}

static void read_state(Database *database, Micros now, StoredState *state) {
    sqlite3_stmt *select = database->statements[QUERY_GET_SERVER];
    ServerRow row = {0};
    require(database, step(database, select) && columns_read(select, 0, SERVER_COLUMNS, &row));
    sqlite3_reset(select);
    if (database->result == SQLITE_OK) {
        memcpy(state->identity_seed, row.identity_seed, IDENTITY_SEED_SIZE);
        database->clock_offset_us = row.clock_us - now;
        for (RecordKind kind = 0; kind < RECORD_KIND_COUNT; kind++) {
            read_records(database, kind, &state->contents);
        }
        read_bans(database, &state->contents);
        read_revoked(database, &state->contents);
    }
}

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
        ServerRow row = {0};
        memcpy(row.identity_seed, state->identity_seed, IDENTITY_SEED_SIZE);
        columns_bind(database->statements[QUERY_ADD_SERVER], 1, SERVER_COLUMNS, &row);
        run(database, QUERY_ADD_SERVER);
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
    read_state(database, now, state);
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
        read_state(database, now, state);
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
    check(database, copy_database(database->connection, to));
    return take_error(database);
}

DatabaseError database_copy_file(const char *from, const char *to) {
    Database database = {0};
    connect_to(&database, from, SQLITE_OPEN_READONLY);
    execute(&database, "PRAGMA cache_size = -256");
    const DatabaseError error =
        database.result == SQLITE_OK ? database_copy(&database, to) : take_error(&database);
    disconnect(&database);
    return error;
}

DatabaseError database_check(const char *path) {
    Database database = {0};
    connect_to(&database, path, SQLITE_OPEN_READWRITE);
    const int64_t format = read_format(&database);
    DatabaseError error = {DATABASE_NEWER, ""};
    if (format <= STATE_FORMAT) {
        require(&database, format > 0);
        execute(&database, "PRAGMA journal_mode = DELETE; PRAGMA cache_size = -32000");
        require(&database, select_integer(&database, "SELECT count(*) FROM pragma_integrity_check"
                                                     " WHERE integrity_check = 'ok'") == 1);
        /* SQLite reads the missing end of a page as zeros, which its own check may not notice. */
        struct stat status;
        require(
            &database,
            stat(path, &status) == 0 &&
                status.st_size ==
                    select_integer(
                        &database,
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"));
        StoredState stored = {0};
        migrate_and_read(&database, format, 0, &stored);
        changes_clear(&stored.contents);
        error = take_error(&database);
    }
    disconnect(&database);
    return error;
}

static void write_record(Database *database, const SavedRecord *change) {
    if (change->deleted) {
        run_with(database, record_query(change->kind, RECORD_DELETE), change->id);
        return;
    }
    SavedRecord record = *change;
    if (record.time_us != 0) {
        record.time_us = max64(record.time_us + database->clock_offset_us, 1);
    }
    const Query put = record_query(record.kind, RECORD_PUT);
    columns_bind(database->statements[put], 1, RECORD_TABLES[record.kind].columns, &record);
    run(database, put);
}

static sqlite3_stmt *with_key(Database *database, Query query, const RoomKey *key) {
    sqlite3_bind_blob(database->statements[query], 1, key, sizeof *key, SQLITE_STATIC);
    return database->statements[query];
}

static void write_invite(Database *database, const InviteChange *change, Micros clock_us) {
    step(database, with_key(database, QUERY_DELETE_INVITE, &change->invite.key));
    if (!change->deleted) {
        columns_bind(database->statements[QUERY_ADD_INVITE], 2, INVITE_COLUMNS, &change->invite);
        run_with(database, QUERY_ADD_INVITE, clock_us);
        run_with(database, QUERY_EVICT_INVITE, database->invite_limit);
    }
}

static void write_bans(Database *database, const Changes *changes) {
    run(database, QUERY_DELETE_BANS);
    for (int i = 0; i < changes->ban_count; i++) {
        Ban ban = changes->bans[i];
        ban.until_us = max64(ban.until_us + database->clock_offset_us, 0);
        columns_bind(database->statements[QUERY_ADD_BAN], 1, BAN_COLUMNS, &ban);
        run(database, QUERY_ADD_BAN);
    }
}

DatabaseError database_write(Database *database, const Changes *changes, Micros now) {
    const Micros clock_us = now + database->clock_offset_us;
    const bool clock_due =
        now >= database->clock_due_us || changes->bans != NULL || changes_are_empty(changes);
    require(database, !database->damaged);
    run(database, QUERY_BEGIN);
    for (int i = 0; i < changes->record_count; i++) {
        write_record(database, &changes->records[i]);
    }
    for (int i = 0; i < changes->invite_count; i++) {
        write_invite(database, &changes->invites[i], clock_us);
    }
    if (changes->bans != NULL) {
        write_bans(database, changes);
    }
    if (changes->revoked != NULL) {
        run(database, QUERY_DELETE_REVOKED);
        for (int i = 0; i < changes->revoked_count; i++) {
            run_with(database, QUERY_ADD_REVOKED, (int64_t)changes->revoked[i]);
        }
    }
    if (clock_due) {
        run_with(database, QUERY_SET_CLOCK, clock_us);
        run_with(database, QUERY_EXPIRE_INVITES, clock_us - INVITE_LIFE_US);
    }
    run(database, QUERY_COMMIT);
    if (!sqlite3_get_autocommit(database->connection)) {
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    if (clock_due && database->result == SQLITE_OK) {
        database->clock_due_us = now + CLOCK_STEP_US;
    }
    return take_error(database);
}

Lookup database_find_invite(Database *database, const RoomKey *key, SavedInvite *invite) {
    sqlite3_stmt *select = with_key(database, QUERY_GET_INVITE, key);
    const bool found = step(database, select) &&
                       require(database, columns_read(select, 0, INVITE_COLUMNS, invite));
    sqlite3_reset(select);
    if (take_error(database).fault == DATABASE_UNAVAILABLE) {
        return LOOKUP_PENDING;
    }
    return found ? LOOKUP_FOUND : LOOKUP_MISSING;
}
