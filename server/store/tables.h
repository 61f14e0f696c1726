/* The state's tables, which docs/state.md describes. Any change to them, or to the meaning of a
 * stored number, needs a new STATE_FORMAT, a step in migrations.c and a fixture. */
#pragma once

#include "server/store/columns.h"

enum {
    STATE_FORMAT = 2,                  /* SQLite's user_version */
    STATE_APPLICATION_ID = 0x504F4E47, /* "PONG" */
};

/* Of SavedInvite, SavedRoom, SavedMember and Ban. */
extern const Column INVITE_COLUMNS[], ROOM_COLUMNS[], MEMBER_COLUMNS[], BAN_COLUMNS[];

typedef enum Query {
    QUERY_BEGIN,
    QUERY_COMMIT,
    QUERY_GET_SERVER,
    QUERY_ADD_SERVER,
    QUERY_SET_CLOCK,
    QUERY_GET_ROOMS,
    QUERY_PUT_ROOM,
    QUERY_DELETE_ROOM,
    QUERY_GET_MEMBERS,
    QUERY_ADD_MEMBER,
    QUERY_DELETE_MEMBERS,
    QUERY_GET_INVITE,
    QUERY_ADD_INVITE,
    QUERY_DELETE_INVITE,
    QUERY_EXPIRE_INVITES,
    QUERY_EVICT_INVITE,
    QUERY_GET_BANS,
    QUERY_ADD_BAN,
    QUERY_DELETE_BANS,
    QUERY_GET_REVOKED,
    QUERY_ADD_REVOKED,
    QUERY_DELETE_REVOKED,
    QUERY_COUNT
} Query;

/* All return SQLite's result code. */
int tables_mark_format(sqlite3 *connection);
int tables_create(sqlite3 *connection);
int tables_prepare(sqlite3 *connection, Query query, sqlite3_stmt **statement);
