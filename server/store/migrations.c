#include "server/store/migrations.h"

#include "server/store/copy.h"
#include "server/store/tables.h"

#include <string.h>

/* A step is a list of SQL statements that ends at NULL. It spells its tables and columns out, and
 * does not use those of tables.c, because it must do the same thing in every later release.
 * migration_test checks that the steps arrive at the tables which a new state has. */

static const char *const FROM_1_TO_2[] = {
    /* Bans end by the calendar too. Each keeps the time that it had left. */
    "ALTER TABLE bans ADD COLUMN ends_at_s INTEGER",
    "UPDATE bans SET ends_at_s = strftime('%s', 'now')"
    " + max(until_us - (SELECT clock_us FROM server), 0) / 1000000 + 1",

    /* A room's match moves to a court, which takes the room's id. Members had no keys, so each gets
     * a made-up person until it is claimed. Nobody knows the order of the points played so far. */
    "ALTER TABLE rooms RENAME TO old_rooms",
    "ALTER TABLE members RENAME TO old_members",
    "ALTER TABLE invites ADD COLUMN owner BLOB",
    "UPDATE invites SET owner = zeroblob(16)",
    "CREATE TABLE rooms (id INTEGER, room INTEGER, time_us INTEGER, kind INTEGER, key BLOB,"
    " code INTEGER, owner_key BLOB, owner BLOB, creator BLOB, rotation INTEGER, level INTEGER,"
    " points INTEGER, best_of INTEGER, speed INTEGER, left_paddle INTEGER, right_paddle"
    " INTEGER, PRIMARY KEY (id))",
    "CREATE TABLE courts (id INTEGER, room INTEGER, time_us INTEGER, points INTEGER, best_of"
    " INTEGER, speed INTEGER, left_paddle INTEGER, right_paddle INTEGER, phase INTEGER,"
    " serve_to INTEGER, leaving INTEGER, forfeited INTEGER, two_players INTEGER, left_played_on"
    " INTEGER, right_played_on INTEGER,"
    " rating INTEGER, left_person BLOB, right_person BLOB, left_name TEXT, right_name"
    " TEXT, left_bot INTEGER, right_bot INTEGER, left_series INTEGER, right_series INTEGER,"
    " left_tally INTEGER, right_tally INTEGER, match_id BLOB, left_score INTEGER, right_score"
    " INTEGER, point_order BLOB, points_unordered INTEGER, left_computer_played INTEGER,"
    " right_computer_played INTEGER, longest_rally INTEGER, top_speed INTEGER, rating_sum"
    " INTEGER, left_absence_us INTEGER, right_absence_us INTEGER, left_time_outs_used INTEGER,"
    " right_time_outs_used INTEGER, left_wants_time_out INTEGER, right_wants_time_out INTEGER,"
    " PRIMARY KEY (id))",
    "CREATE TABLE members (id INTEGER, room INTEGER, time_us INTEGER, person BLOB, session"
    " BLOB, token BLOB, ticket_id INTEGER, ticket_tag BLOB, name TEXT, address BLOB, court"
    " INTEGER, turn INTEGER, place INTEGER, side INTEGER, level INTEGER, wins INTEGER,"
    " requests_done INTEGER, missed INTEGER, is_owner INTEGER, bot INTEGER, onlooker INTEGER,"
    " unclaimed INTEGER, remembered INTEGER, has_left INTEGER, PRIMARY KEY (id))",
    "CREATE TABLE results (id INTEGER, room INTEGER, time_us INTEGER, person BLOB, side"
    " INTEGER, missed INTEGER, match_id BLOB, left_person_id BLOB, right_person_id BLOB,"
    " left_name TEXT, right_name TEXT, left_bot INTEGER, right_bot INTEGER, left_score"
    " INTEGER, right_score INTEGER, left_computer_played INTEGER, right_computer_played"
    " INTEGER, winner INTEGER, forfeit INTEGER, series_over INTEGER, even_paddles INTEGER,"
    " level INTEGER, computer_rating INTEGER, longest_rally INTEGER, point_order BLOB,"
    " points_unordered INTEGER, PRIMARY KEY (id))",
    "CREATE TABLE dismissals (id INTEGER, room INTEGER, time_us INTEGER, person BLOB, token"
    " BLOB, code INTEGER, address BLOB, reason INTEGER, PRIMARY KEY (id))",
    "INSERT INTO rooms SELECT id, id, 0, kind, key, code, owner_key, zeroblob(16), creator,"
    " rotation, level, points, best_of, speed, left_paddle, right_paddle FROM old_rooms",
    "INSERT INTO members SELECT id, room, 0, randomblob(16), zeroblob(8), token, ticket_id,"
    " ticket_tag, name, address, room, position + 1, place, side, level, wins, requests_done,"
    " 0, is_owner, 0, side = 2 AND room IN (SELECT id FROM old_rooms WHERE kind = 0), 1, 0, 0"
    " FROM old_members",
    "INSERT INTO courts SELECT id, id, 0, match_points, match_best_of, match_speed,"
    " match_left_paddle, match_right_paddle, CASE WHEN NOT in_match THEN 0 WHEN id IN (SELECT"
    " room FROM old_members WHERE holds_time_out) THEN 3 ELSE 2 END, serve_to, leaving, 2,"
    " two_players, 0, 0, rating, coalesce((SELECT person FROM members WHERE room = old_rooms.id"
    " AND side = 0 AND place > 3), CASE left_name WHEN '' THEN zeroblob(16) ELSE"
    " randomblob(16) END), coalesce((SELECT person FROM members WHERE room = old_rooms.id AND"
    " side = 1 AND place > 3), CASE right_name WHEN '' THEN zeroblob(16) ELSE randomblob(16)"
    " END), left_name, right_name, 0, 0, left_series * (in_match OR NOT new_pairing),"
    " right_series * (in_match OR NOT new_pairing), left_tally * (in_match OR NOT"
    " new_pairing), right_tally * (in_match OR NOT new_pairing), randomblob(8), left_score,"
    " right_score, zeroblob(32), min(left_score + right_score, 255), left_computer_played,"
    " right_computer_played, longest_rally, top_speed, rating * (left_score + right_score),"
    " coalesce((SELECT absence_us FROM old_members WHERE room = old_rooms.id AND side = 0),"
    " 0), coalesce((SELECT absence_us FROM old_members WHERE room = old_rooms.id AND side ="
    " 1), 0), coalesce((SELECT time_outs_used FROM old_members WHERE room = old_rooms.id AND"
    " side = 0), 0), coalesce((SELECT time_outs_used FROM old_members WHERE room ="
    " old_rooms.id AND side = 1), 0), coalesce((SELECT holds_time_out FROM old_members WHERE"
    " room = old_rooms.id AND side = 0), 0), coalesce((SELECT holds_time_out FROM old_members"
    " WHERE room = old_rooms.id AND side = 1), 0) FROM old_rooms",
    "DROP TABLE old_rooms",
    "DROP TABLE old_members",

    /* Cups. */
    "ALTER TABLE courts ADD COLUMN played_us INTEGER",
    "UPDATE courts SET played_us = 0",
    "CREATE TABLE cups (id INTEGER, room INTEGER, time_us INTEGER, stage INTEGER, left_us INTEGER,"
    " minutes INTEGER, points INTEGER, start_at INTEGER, PRIMARY KEY (id))",
    "CREATE TABLE entrants (id INTEGER, room INTEGER, time_us INTEGER, person BLOB, name TEXT, bot"
    " INTEGER, number INTEGER, opponent INTEGER, last_opponent INTEGER, was_odd INTEGER, round"
    " INTEGER, turn INTEGER, wins INTEGER, losses INTEGER, points_won INTEGER, points_lost"
    " INTEGER, PRIMARY KEY (id))",

    /* Rooms have tables, all empty so far. An invite says when it ends, since a club's lasts
       longer. */
    "ALTER TABLE invites RENAME COLUMN used_us TO ends_us",
    "UPDATE invites SET ends_us = ends_us + 30 * 86400000000",
    "ALTER TABLE invites ADD COLUMN table_id INTEGER DEFAULT 0;"
    "ALTER TABLE invites ADD COLUMN table_size INTEGER DEFAULT 0;"
    "ALTER TABLE invites ADD COLUMN table_matches INTEGER DEFAULT 0;"
    "ALTER TABLE rooms ADD COLUMN table_id INTEGER DEFAULT 0;"
    "ALTER TABLE rooms ADD COLUMN table_size INTEGER DEFAULT 0;"
    "ALTER TABLE rooms ADD COLUMN table_matches INTEGER DEFAULT 0;"
    "ALTER TABLE server ADD COLUMN table_rows INTEGER DEFAULT 0",
    "CREATE TABLE table_rows (table_id INTEGER, id INTEGER, person_id BLOB, name TEXT, bot INTEGER,"
    " rating INTEGER, wins INTEGER, losses INTEGER, cups INTEGER, played_at_s INTEGER,"
    " PRIMARY KEY (table_id, id)) WITHOUT ROWID",
    "CREATE TABLE table_creators (creator BLOB PRIMARY KEY, table_rows INTEGER) WITHOUT ROWID;"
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

    NULL,
};

/* By the format that the step starts from. */
static const char *const *const STEPS[STATE_FORMAT] = {[1] = FROM_1_TO_2};

int migrations_keep_copy(sqlite3 *connection, const char *path, int format) {
    const char *extension = strrchr(path, '.');
    const size_t stem = extension == NULL ? strlen(path) : (size_t)(extension - path);
    char *copy = sqlite3_mprintf("%.*s.format-%d.db", (int)stem, path, format);
    const int result = copy == NULL ? SQLITE_NOMEM : copy_database(connection, copy, COPY_DURABLE);
    sqlite3_free(copy);
    return result;
}

static int run_step(sqlite3 *connection, const char *const *statements) {
    int result = SQLITE_OK;
    for (; result == SQLITE_OK && *statements != NULL; statements++) {
        result = sqlite3_exec(connection, *statements, NULL, NULL, NULL);
    }
    return result;
}

int migrations_begin(sqlite3 *connection, int format) {
    int result = sqlite3_exec(connection, "BEGIN IMMEDIATE", NULL, NULL, NULL);
    for (; result == SQLITE_OK && format < STATE_FORMAT; format++) {
        result = run_step(connection, STEPS[format]);
    }
    return result == SQLITE_OK ? tables_mark_format(connection) : result;
}
