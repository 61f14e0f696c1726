/* What opening.c and database.c share: the connection, and calls on it that keep the first error.
 */
#pragma once

#include "server/store/database.h"
#include "server/store/tables.h"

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

/* In database.c, for opening.c. The first gives a new state its identity. */
void database_add_identity(Database *database, const StoredState *state);
void database_read_state(Database *database, Micros now, StoredState *state);
/* In table_rows.c, for database.c. The second adds the rows of each room that `contents` has. */
void database_write_table_row(Database *database, const SavedRecord *change);
void database_read_rooms_tables(Database *database, Changes *contents);

static inline bool check(Database *database, int result) {
    if (database->result == SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE) {
        database->result = result;
    }
    return database->result == SQLITE_OK;
}

static inline bool require(Database *database, bool valid) {
    return check(database, valid ? SQLITE_OK : SQLITE_CORRUPT);
}

/* Returns and clears the error. SQLITE_ERROR means that a table or column is missing. */
static inline DatabaseError take_error(Database *database) {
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
static inline bool step(Database *database, sqlite3_stmt *statement) {
    const int result = database->result == SQLITE_OK ? sqlite3_step(statement) : SQLITE_DONE;
    check(database, result);
    if (result != SQLITE_ROW) {
        sqlite3_reset(statement);
    }
    return result == SQLITE_ROW;
}

static inline void run(Database *database, Query query) {
    step(database, database->statements[query]);
}

static inline void run_with(Database *database, Query query, int64_t parameter) {
    sqlite3_bind_int64(database->statements[query], 1, parameter);
    run(database, query);
}

static inline void execute(Database *database, const char *sql) {
    if (database->result == SQLITE_OK) {
        check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
    }
}

static inline int64_t select_integer(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    const bool found =
        check(database, sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL)) &&
        step(database, statement);
    const int64_t value = found ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return value;
}
