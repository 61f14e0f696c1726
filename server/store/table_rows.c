/* The rows of rooms' tables. They are read only for a room that is in use, since a server may keep
 * a million. */
#include "server/store/connection.h"

#include <stdlib.h>

void database_write_table_row(Database *database, const SavedRecord *change) {
    if (change->deleted) {
        sqlite3_bind_int64(database->statements[QUERY_DELETE_TABLE_ROW], 2, change->id);
        run_with(database, QUERY_DELETE_TABLE_ROW, change->table);
    } else {
        columns_bind(database->statements[QUERY_PUT_TABLE_ROW], 1, TABLE_ROW_COLUMNS, change);
        run(database, QUERY_PUT_TABLE_ROW);
    }
}

static bool read_row(Database *database, sqlite3_stmt *select, SavedRecord *record) {
    *record = (SavedRecord){.kind = RECORD_TABLE_ROW};
    if (!step(database, select)) {
        return false;
    }
    if (!require(database, columns_read(select, 0, TABLE_ROW_COLUMNS, record) && record->id > 0)) {
        sqlite3_reset(select);
        return false;
    }
    return true;
}

void database_read_rooms_tables(Database *database, Changes *contents) {
    sqlite3_stmt *select = database->statements[QUERY_GET_TABLE];
    const int count = contents->record_count;
    for (int i = 0; i < count && database->result == SQLITE_OK; i++) {
        const SavedRecord room = contents->records[i];
        if (room.kind != RECORD_ROOM || room.settings.invite.table.id == 0) {
            continue;
        }
        sqlite3_bind_int64(select, 1, room.settings.invite.table.id);
        for (SavedRecord record; read_row(database, select, &record);) {
            record.room = room.id;
            check(database, changes_append_record(contents, &record) ? SQLITE_OK : SQLITE_NOMEM);
        }
    }
}

static void read_table(Database *database, sqlite3_stmt *select, int64_t table, TableRow *rows) {
    sqlite3_bind_int64(select, 1, table);
    for (SavedRecord record; read_row(database, select, &record);) {
        rows[record.id - 1] = record.table_row;
    }
}

TableRow *database_read_table(Database *database, int64_t table) {
    TableRow *rows = calloc(TABLE_ROW_LIMIT, sizeof *rows);
    if (rows != NULL) {
        read_table(database, database->statements[QUERY_GET_TABLE], table, rows);
    }
    if (take_error(database).fault == DATABASE_UNAVAILABLE) {
        free(rows);
        return NULL;
    }
    return rows;
}

DatabaseError database_file_table(const char *path, RoomCode code, bool *found,
                                  TableRow rows[TABLE_ROW_LIMIT]) {
    Database database = {0};
    sqlite3_stmt *find = NULL;
    sqlite3_stmt *select = NULL;
    *found = false;
    if (check(&database, sqlite3_open_v2(path, &database.connection, SQLITE_OPEN_READONLY, NULL))) {
        sqlite3_busy_timeout(database.connection, 1000);
        execute(&database, "PRAGMA cache_size = -256");
        check(&database, tables_prepare(database.connection, QUERY_FIND_TABLE, &find));
        check(&database, tables_prepare(database.connection, QUERY_GET_TABLE, &select));
    }
    if (database.result == SQLITE_OK) {
        sqlite3_bind_int64(find, 1, code);
        *found = step(&database, find);
    }
    if (*found) {
        read_table(&database, select, sqlite3_column_int64(find, 0), rows);
    }
    sqlite3_finalize(select);
    sqlite3_finalize(find);
    sqlite3_close(database.connection);
    return take_error(&database);
}
