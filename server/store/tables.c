#include "server/store/tables.h"

#include "server/lobby/saved.h"
#include "shared/protocol/message.h"

#include <string.h>

/* The limits are what the protocol can carry. */
enum { POINTS_MAX = 1 << 24, SPEED_MAX = 8000 * UNIT };

/* These take the names of fields, which cannot be put in parentheses. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RULES_COLUMNS(prefix, Type, rules)                                                         \
    COLUMN(INTEGER, prefix "points", Type, rules.points, POINTS_LIMIT),                            \
        COLUMN(INTEGER, prefix "best_of", Type, rules.best_of, BEST_OF_LIMIT),                     \
        COLUMN(INTEGER, prefix "speed", Type, rules.speed, BALL_SPEED_COUNT - 1),                  \
        COLUMN(INTEGER, prefix "left_paddle", Type, rules.paddles[0], PADDLE_SIZE_COUNT - 1),      \
        COLUMN(INTEGER, prefix "right_paddle", Type, rules.paddles[1], PADDLE_SIZE_COUNT - 1)

/* `at` leads to a SavedInvite within the type, and is empty for that type itself. */
#define SAVED_INVITE_COLUMNS(Type, at)                                                             \
    COLUMN(BLOB, "key", Type, at key, 0),                                                          \
        COLUMN(INTEGER, "code", Type, at code, (1 << ROOM_CODE_BITS) - 1),                         \
        COLUMN(BLOB, "owner_key", Type, at owner_key, 0),                                          \
        COLUMN(BLOB, "creator", Type, at creator, 0),                                              \
        COLUMN(INTEGER, "rotation", Type, at rotation, ROTATION_TAKE_TURNS),                       \
        COLUMN(INTEGER, "level", Type, at level, LEVEL_LAST_RIVAL),                                \
        RULES_COLUMNS("", Type, at rules)

#define BY_SIDE_COLUMNS(kind, name, field, max)                                                    \
    COLUMN(kind, "left_" name, SavedRoom, field[0], max),                                          \
        COLUMN(kind, "right_" name, SavedRoom, field[1], max)
// NOLINTEND(bugprone-macro-parentheses)

const Column INVITE_COLUMNS[] = {SAVED_INVITE_COLUMNS(SavedInvite, ), {0}};

const Column ROOM_COLUMNS[] = {
    COLUMN(INTEGER, "id", SavedRoom, id, UINT32_MAX),
    COLUMN(INTEGER, "kind", SavedRoom, kind, ROOM_PRIVATE),
    SAVED_INVITE_COLUMNS(SavedRoom, invite.),
    RULES_COLUMNS("match_", SavedRoom, rules),
    COLUMN(INTEGER, "in_match", SavedRoom, in_match, 1),
    COLUMN(INTEGER, "serve_to", SavedRoom, serve_to, SIDE_RIGHT),
    COLUMN(INTEGER, "leaving", SavedRoom, leaving, SIDE_NONE),
    COLUMN(INTEGER, "new_pairing", SavedRoom, new_pairing, 1),
    COLUMN(INTEGER, "two_players", SavedRoom, two_players, 1),
    COLUMN(INTEGER, "rating", SavedRoom, rating, RATING_MAX),
    BY_SIDE_COLUMNS(INTEGER, "score", points, POINTS_MAX),
    BY_SIDE_COLUMNS(INTEGER, "series", series, BEST_OF_LIMIT),
    BY_SIDE_COLUMNS(INTEGER, "tally", tally, UINT8_MAX),
    BY_SIDE_COLUMNS(INTEGER, "computer_played", computer_played, 1),
    BY_SIDE_COLUMNS(TEXT, "name", names, 0),
    COLUMN(INTEGER, "longest_rally", SavedRoom, longest_rally, POINTS_MAX),
    COLUMN(INTEGER, "top_speed", SavedRoom, top_speed, SPEED_MAX),
    {0},
};

const Column MEMBER_COLUMNS[] = {
    COLUMN(INTEGER, "id", SavedMember, id, INT32_MAX),
    COLUMN(BLOB, "token", SavedMember, token, 0),
    COLUMN(INTEGER, "ticket_id", SavedMember, ticket.id, INT64_MAX),
    COLUMN(BLOB, "ticket_tag", SavedMember, ticket.tag, 0),
    COLUMN(TEXT, "name", SavedMember, name, 0),
    COLUMN(BLOB, "address", SavedMember, address, 0),
    COLUMN(INTEGER, "place", SavedMember, place, SAVED_PLACE_COUNT - 1),
    COLUMN(INTEGER, "side", SavedMember, side, SIDE_NONE),
    COLUMN(INTEGER, "level", SavedMember, level, LEVEL_LAST_RIVAL),
    COLUMN(INTEGER, "wins", SavedMember, wins, WINS_LIMIT),
    COLUMN(INTEGER, "is_owner", SavedMember, is_owner, 1),
    COLUMN(INTEGER, "absence_us", SavedMember, absence_us, INT64_MAX / 4),
    COLUMN(INTEGER, "time_outs_used", SavedMember, time_outs_used, TIME_OUTS_PER_MATCH),
    COLUMN(INTEGER, "holds_time_out", SavedMember, holds_time_out, 1),
    COLUMN(INTEGER, "requests_done", SavedMember, requests_done, UINT8_MAX),
    {0},
};

const Column BAN_COLUMNS[] = {
    COLUMN(BLOB, "address", Ban, range.ip, 0),
    COLUMN(INTEGER, "bits", Ban, range.bits, IP_BITS),
    COLUMN(TEXT, "name", Ban, name, 0),
    COLUMN(INTEGER, "until_us", Ban, until_us, INT64_MAX / 4),
    COLUMN(INTEGER, "ends_at_s", Ban, ends_at_s, INT64_MAX / 4 / SECOND),
    {0},
};

/* In these texts, {name}, {name type} and {?} stand for that list of the columns. */
typedef struct Template {
    const char *sql;
    const Column *columns;
} Template;

static const Template SCHEMA[] = {
    {"CREATE TABLE server (identity_seed BLOB, clock_us INTEGER, invites INTEGER)", NULL},
    {"CREATE TABLE rooms ({name type}, PRIMARY KEY (id))", ROOM_COLUMNS},
    {"CREATE TABLE members (room INTEGER, position INTEGER, {name type},"
     " PRIMARY KEY (room, position)) WITHOUT ROWID",
     MEMBER_COLUMNS},
    {"CREATE TABLE bans ({name type})", BAN_COLUMNS},
    {"CREATE TABLE revoked_tickets (id INTEGER)", NULL},
    {"CREATE TABLE invites (used_us INTEGER, {name type}, PRIMARY KEY (key)) WITHOUT ROWID;"
     "CREATE INDEX invites_by_use ON invites (used_us);"
     "CREATE INDEX invites_by_creator ON invites (creator, used_us)",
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
};

static const Template QUERIES[QUERY_COUNT] = {
    [QUERY_BEGIN] = {"BEGIN IMMEDIATE", NULL},
    [QUERY_COMMIT] = {"COMMIT", NULL},
    [QUERY_GET_SERVER] = {"SELECT identity_seed, clock_us FROM server", NULL},
    [QUERY_ADD_SERVER] = {"INSERT INTO server VALUES (?, ?, 0)", NULL},
    [QUERY_SET_CLOCK] = {"UPDATE server SET clock_us = ?", NULL},
    [QUERY_GET_ROOMS] = {"SELECT (SELECT count(*) FROM members WHERE room = rooms.id), {name}"
                         " FROM rooms ORDER BY id",
                         ROOM_COLUMNS},
    [QUERY_PUT_ROOM] = {"REPLACE INTO rooms ({name}) VALUES ({?})", ROOM_COLUMNS},
    [QUERY_DELETE_ROOM] = {"DELETE FROM rooms WHERE id = ?", NULL},
    [QUERY_GET_MEMBERS] = {"SELECT {name} FROM members WHERE room = ? ORDER BY position",
                           MEMBER_COLUMNS},
    [QUERY_ADD_MEMBER] = {"INSERT INTO members (room, position, {name}) VALUES (?, ?, {?})",
                          MEMBER_COLUMNS},
    [QUERY_DELETE_MEMBERS] = {"DELETE FROM members WHERE room = ?", NULL},
    [QUERY_GET_INVITE] = {"SELECT {name} FROM invites WHERE key = ?", INVITE_COLUMNS},
    [QUERY_ADD_INVITE] = {"INSERT INTO invites (used_us, {name}) VALUES (?, {?})", INVITE_COLUMNS},
    [QUERY_DELETE_INVITE] = {"DELETE FROM invites WHERE key = ?", NULL},
    [QUERY_EXPIRE_INVITES] = {"DELETE FROM invites WHERE used_us < ?", NULL},
    /* The least recently used of whichever creator has the most, if there are over the limit. */
    [QUERY_EVICT_INVITE] = {"DELETE FROM invites WHERE (SELECT invites FROM server) > ? AND key ="
                            " (SELECT key FROM invites WHERE creator ="
                            "  (SELECT creator FROM creators ORDER BY invites DESC LIMIT 1)"
                            "  ORDER BY used_us LIMIT 1)",
                            NULL},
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
    return result;
}

int tables_prepare(sqlite3 *connection, Query query, sqlite3_stmt **statement) {
    char *sql = expand(&QUERIES[query]);
    const int result =
        sql == NULL ? SQLITE_NOMEM : sqlite3_prepare_v2(connection, sql, -1, statement, NULL);
    sqlite3_free(sql);
    return result;
}
