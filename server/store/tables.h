/* The state's tables, which docs/operating.md describes. Any change to them, or to the meaning of a
 * stored number, needs a new STATE_FORMAT, a step in migrations.c and a fixture. */
#pragma once

#include "server/lobby/saved.h"
#include "server/store/columns.h"

enum {
    STATE_FORMAT = 2,                  /* SQLite's user_version */
    STATE_APPLICATION_ID = 0x504F4E47, /* "PONG" */
};

/* Of SavedInvite, Ban and a RECORD_TABLE_ROW. */
extern const Column INVITE_COLUMNS[], BAN_COLUMNS[], TABLE_ROW_COLUMNS[];

/* Each kind of SavedRecord before RECORD_TABLE_ROW has a table, and the same three queries. */
enum { RECORD_TABLE_COUNT = RECORD_TABLE_ROW };
_Static_assert(RECORD_TABLE_COUNT + 1 == RECORD_KIND_COUNT, "RECORD_TABLE_ROW is the last kind");

typedef struct RecordTable {
    const char *name;
    const Column *columns;
} RecordTable;

extern const RecordTable RECORD_TABLES[RECORD_TABLE_COUNT];

typedef enum RecordQuery { RECORD_GET, RECORD_PUT, RECORD_DELETE, RECORD_QUERY_COUNT } RecordQuery;

typedef enum Query {
    QUERY_BEGIN,
    QUERY_COMMIT,
    QUERY_GET_SERVER,
    QUERY_ADD_SERVER,
    QUERY_SET_CLOCK,
    QUERY_GET_INVITE,
    QUERY_ADD_INVITE,
    QUERY_DELETE_INVITE,
    QUERY_EXPIRE_INVITES,
    QUERY_EVICT_INVITE,
    QUERY_DETACH_TABLE,
    QUERY_EVICT_TABLE,
    QUERY_FIND_TABLE,
    QUERY_GET_TABLE,
    QUERY_PUT_TABLE_ROW,
    QUERY_DELETE_TABLE_ROW,
    QUERY_GET_BANS,
    QUERY_ADD_BAN,
    QUERY_DELETE_BANS,
    QUERY_GET_REVOKED,
    QUERY_ADD_REVOKED,
    QUERY_DELETE_REVOKED,
    QUERY_FIRST_RECORD,
    QUERY_COUNT = QUERY_FIRST_RECORD + RECORD_TABLE_COUNT * RECORD_QUERY_COUNT
} Query;

static inline Query record_query(RecordKind kind, RecordQuery query) {
    return (Query)(QUERY_FIRST_RECORD + kind * RECORD_QUERY_COUNT + query);
}

/* All return SQLite's result code. */
int tables_mark_format(sqlite3 *connection);
int tables_create(sqlite3 *connection);
int tables_prepare(sqlite3 *connection, Query query, sqlite3_stmt **statement);
