/* Reads and writes the rows. opening.c has the rest of database.h. */
#include "server/store/database.h"

#include "server/store/connection.h"
#include "shared/base/minmax.h"

#include <stdlib.h>
#include <string.h>

/* The clock is stored this often at most, so that saving a point writes only that court's page. */
static const Micros CLOCK_STEP_US = 60 * SECOND;

typedef struct ServerRow {
    uint8_t identity_seed[IDENTITY_SEED_SIZE];
    Micros clock_us;
} ServerRow;

static const Column SERVER_COLUMNS[] = {
    COLUMN(BLOB, "identity_seed", ServerRow, identity_seed, 0),
    COLUMN(INTEGER, "clock_us", ServerRow, clock_us, INT64_MAX / 4),
    {0},
};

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

void database_read_state(Database *database, Micros now, StoredState *state) {
    sqlite3_stmt *select = database->statements[QUERY_GET_SERVER];
    ServerRow row = {0};
    require(database, step(database, select) && columns_read(select, 0, SERVER_COLUMNS, &row));
    sqlite3_reset(select);
    if (database->result == SQLITE_OK) {
        memcpy(state->identity_seed, row.identity_seed, IDENTITY_SEED_SIZE);
        database->clock_offset_us = row.clock_us - now;
        for (int kind = 0; kind < RECORD_TABLE_COUNT; kind++) {
            read_records(database, (RecordKind)kind, &state->contents);
        }
        database_read_rooms_tables(database, &state->contents);
        read_bans(database, &state->contents);
        read_revoked(database, &state->contents);
    }
}

void database_add_identity(Database *database, const StoredState *state) {
    ServerRow row = {0};
    memcpy(row.identity_seed, state->identity_seed, IDENTITY_SEED_SIZE);
    columns_bind(database->statements[QUERY_ADD_SERVER], 1, SERVER_COLUMNS, &row);
    run(database, QUERY_ADD_SERVER);
}

static void write_record(Database *database, const SavedRecord *change) {
    if (change->kind == RECORD_TABLE_ROW) {
        database_write_table_row(database, change);
        return;
    }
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

static void evict_tables(Database *database) {
    do {
        sqlite3_bind_int(database->statements[QUERY_EVICT_TABLE], 2, SERVER_ROW_LIMIT);
        run_with(database, QUERY_EVICT_TABLE, CREATOR_ROW_LIMIT);
    } while (database->result == SQLITE_OK && sqlite3_changes(database->connection) > 0);
}

static void write_invite(Database *database, const InviteChange *change, Micros clock_us) {
    /* An invite that the lobby renews or replaces passes its table on. Only one that expires or is
     * evicted takes the rows with it. */
    step(database, with_key(database, QUERY_DETACH_TABLE, &change->invite.key));
    step(database, with_key(database, QUERY_DELETE_INVITE, &change->invite.key));
    if (!change->deleted) {
        columns_bind(database->statements[QUERY_ADD_INVITE], 2, INVITE_COLUMNS, &change->invite);
        const bool is_club = change->invite.table.matches >= CLUB_MATCHES;
        run_with(database, QUERY_ADD_INVITE, clock_us + (is_club ? CLUB_LIFE_US : INVITE_LIFE_US));
        run_with(database, QUERY_EVICT_INVITE, database->invite_limit);
        if (change->invite.table.size > 0) {
            evict_tables(database);
        }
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
        run_with(database, QUERY_EXPIRE_INVITES, clock_us);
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
