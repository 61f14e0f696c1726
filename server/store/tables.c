#include "server/store/tables.h"

#include <string.h>

/* In these texts, {name}, {name type} and {?} stand for that list of the columns. */
typedef struct Template {
    const char *sql;
    const Column *columns;
} Template;

static const Template SCHEMA[] = {
    {"CREATE TABLE server (identity_seed BLOB, clock_us INTEGER, invites INTEGER,"
     " table_rows INTEGER)",
     NULL},
    {"CREATE TABLE bans ({name type})", BAN_COLUMNS},
    {"CREATE TABLE revoked_tickets (id INTEGER)", NULL},
    {"CREATE TABLE invites (ends_us INTEGER, {name type}, PRIMARY KEY (key)) WITHOUT ROWID;"
     "CREATE INDEX invites_by_use ON invites (ends_us);"
     "CREATE INDEX invites_by_creator ON invites (creator, ends_us)",
     INVITE_COLUMNS},
    /* Counts of the invites, in all and by creator, so that eviction never scans them. */
    {"CREATE TABLE creators (creator BLOB PRIMARY KEY, invites INTEGER) WITHOUT ROWID;"
     "CREATE INDEX creators_by_invites ON creators (invites);"
     "CREATE TRIGGER invite_added AFTER INSERT ON invites BEGIN"
     " UPDATE server SET invites = invites + 1;"
     " INSERT INTO creators VALUES (new.creator, 1)"
     "  ON CONFLICT (creator) DO UPDATE SET invites = invites + 1;"
     " END;"
     "CREATE TRIGGER invite_deleted AFTER DELETE ON invites BEGIN"
     " UPDATE server SET invites = invites - 1;"
     " UPDATE creators SET invites = invites - 1 WHERE creator = old.creator;"
     " DELETE FROM creators WHERE creator = old.creator AND invites = 0;"
     " END",
     NULL},
    {"CREATE TABLE table_rows ({name type}, PRIMARY KEY (table_id, id)) WITHOUT ROWID",
     TABLE_ROW_COLUMNS},
    /* Tables' rows are counted in the same way. They go when their invite does, unless the room is
     * in use, in which case it will store its invite again. */
    {"CREATE TABLE table_creators (creator BLOB PRIMARY KEY, table_rows INTEGER) WITHOUT ROWID;"
     "CREATE INDEX table_creators_by_rows ON table_creators (table_rows);"
     "CREATE INDEX invites_with_rows ON invites (creator, ends_us) WHERE table_size > 0;"
     "CREATE TRIGGER table_added AFTER INSERT ON invites WHEN new.table_size > 0 BEGIN"
     " UPDATE server SET table_rows = table_rows + new.table_size;"
     " INSERT INTO table_creators VALUES (new.creator, new.table_size)"
     "  ON CONFLICT (creator) DO UPDATE SET table_rows = table_rows + new.table_size;"
     " END;"
     "CREATE TRIGGER table_deleted AFTER DELETE ON invites WHEN old.table_size > 0 BEGIN"
     " UPDATE server SET table_rows = table_rows - old.table_size;"
     " UPDATE table_creators SET table_rows = table_rows - old.table_size"
     "  WHERE creator = old.creator;"
     " DELETE FROM table_creators WHERE creator = old.creator AND table_rows = 0;"
     " END;"
     "CREATE TRIGGER table_ended AFTER DELETE ON invites WHEN old.table_id > 0 BEGIN"
     " DELETE FROM table_rows WHERE table_id = old.table_id"
     "  AND old.table_id NOT IN (SELECT table_id FROM rooms);"
     " END",
     NULL},
};

static const Template QUERIES[QUERY_FIRST_RECORD] = {
    [QUERY_BEGIN] = {"BEGIN IMMEDIATE", NULL},
    [QUERY_COMMIT] = {"COMMIT", NULL},
    [QUERY_GET_SERVER] = {"SELECT identity_seed, clock_us FROM server", NULL},
    [QUERY_ADD_SERVER] = {"INSERT INTO server VALUES (?, ?, 0, 0)", NULL},
    [QUERY_SET_CLOCK] = {"UPDATE server SET clock_us = ?", NULL},
    [QUERY_GET_INVITE] = {"SELECT {name} FROM invites WHERE key = ?", INVITE_COLUMNS},
    [QUERY_ADD_INVITE] = {"INSERT INTO invites (ends_us, {name}) VALUES (?, {?})", INVITE_COLUMNS},
    [QUERY_DELETE_INVITE] = {"DELETE FROM invites WHERE key = ?", NULL},
    [QUERY_EXPIRE_INVITES] = {"DELETE FROM invites WHERE ends_us < ?", NULL},
    /* The soonest to end of whichever creator has the most, if there are over the limit. */
    [QUERY_EVICT_INVITE] = {"DELETE FROM invites WHERE (SELECT invites FROM server) > ? AND key ="
                            " (SELECT key FROM invites WHERE creator ="
                            "  (SELECT creator FROM creators ORDER BY invites DESC LIMIT 1)"
                            "  ORDER BY ends_us LIMIT 1)",
                            NULL},
    [QUERY_DETACH_TABLE] = {"UPDATE invites SET table_id = 0 WHERE key = ? AND table_id > 0", NULL},
    /* The same by rows, if that creator has over the first limit, or all have over the second. */
    [QUERY_EVICT_TABLE] = {"DELETE FROM invites WHERE key ="
                           " (SELECT key FROM invites WHERE table_size > 0 AND creator ="
                           "  (SELECT creator FROM"
                           "   (SELECT * FROM table_creators ORDER BY table_rows DESC LIMIT 1)"
                           "   WHERE table_rows > ? OR (SELECT table_rows FROM server) > ?)"
                           "  ORDER BY ends_us LIMIT 1)",
                           NULL},
    /* Rooms may share a code. One that has people comes first. */
    [QUERY_FIND_TABLE] = {"SELECT table_id FROM invites WHERE code = ?"
                          " ORDER BY key IN (SELECT key FROM rooms) DESC, ends_us DESC LIMIT 1",
                          NULL},
    [QUERY_GET_TABLE] = {"SELECT {name} FROM table_rows WHERE table_id = ?", TABLE_ROW_COLUMNS},
    [QUERY_PUT_TABLE_ROW] = {"REPLACE INTO table_rows ({name}) VALUES ({?})", TABLE_ROW_COLUMNS},
    [QUERY_DELETE_TABLE_ROW] = {"DELETE FROM table_rows WHERE table_id = ? AND id = ?", NULL},
    [QUERY_GET_BANS] = {"SELECT {name} FROM bans", BAN_COLUMNS},
    [QUERY_ADD_BAN] = {"INSERT INTO bans ({name}) VALUES ({?})", BAN_COLUMNS},
    [QUERY_DELETE_BANS] = {"DELETE FROM bans", NULL},
    [QUERY_GET_REVOKED] = {"SELECT id FROM revoked_tickets ORDER BY rowid", NULL},
    [QUERY_ADD_REVOKED] = {"INSERT INTO revoked_tickets VALUES (?)", NULL},
    [QUERY_DELETE_REVOKED] = {"DELETE FROM revoked_tickets", NULL},
};

/* The caller frees the text with sqlite3_free. NULL when memory runs out. */
static char *expand(const Template *template) {
    sqlite3_str *sql = sqlite3_str_new(NULL);
    for (const char *at = template->sql; *at != '\0'; at++) {
        if (*at != '{') {
            sqlite3_str_appendchar(sql, 1, *at);
            continue;
        }
        const bool typed = strstr(at, "{name type}") == at;
        columns_list(sql, template->columns, at[1] == '?' ? "?" : typed ? "%s %s" : "%s");
        at = strchr(at, '}');
    }
    return sqlite3_str_finish(sql);
}

/* In `format`, %s stands for the table's name. */
static char *expand_for_table(const char *format, const RecordTable *table) {
    char *named = sqlite3_mprintf(format, table->name);
    char *sql = named == NULL ? NULL : expand(&(Template){named, table->columns});
    sqlite3_free(named);
    return sql;
}

static char *expand_query(Query query) {
    static const char *const RECORD_QUERIES[RECORD_QUERY_COUNT] = {
        [RECORD_GET] = "SELECT {name} FROM %s",
        [RECORD_PUT] = "REPLACE INTO %s ({name}) VALUES ({?})",
        [RECORD_DELETE] = "DELETE FROM %s WHERE id = ?",
    };
    if (query < QUERY_FIRST_RECORD) {
        return expand(&QUERIES[query]);
    }
    const int index = (int)query - QUERY_FIRST_RECORD;
    return expand_for_table(RECORD_QUERIES[index % RECORD_QUERY_COUNT],
                            &RECORD_TABLES[index / RECORD_QUERY_COUNT]);
}

static int execute(sqlite3 *connection, char *sql) {
    const int result = sql == NULL ? SQLITE_NOMEM : sqlite3_exec(connection, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    return result;
}

int tables_mark_format(sqlite3 *connection) {
    return execute(connection,
                   sqlite3_mprintf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                   STATE_APPLICATION_ID, STATE_FORMAT));
}

int tables_create(sqlite3 *connection) {
    int result = tables_mark_format(connection);
    for (size_t i = 0; result == SQLITE_OK && i < sizeof SCHEMA / sizeof *SCHEMA; i++) {
        result = execute(connection, expand(&SCHEMA[i]));
    }
    for (int kind = 0; result == SQLITE_OK && kind < RECORD_TABLE_COUNT; kind++) {
        result =
            execute(connection, expand_for_table("CREATE TABLE %s ({name type}, PRIMARY KEY (id))",
                                                 &RECORD_TABLES[kind]));
    }
    return result;
}

int tables_prepare(sqlite3 *connection, Query query, sqlite3_stmt **statement) {
    char *sql = expand_query(query);
    const int result =
        sql == NULL ? SQLITE_NOMEM : sqlite3_prepare_v2(connection, sql, -1, statement, NULL);
    sqlite3_free(sql);
    return result;
}
