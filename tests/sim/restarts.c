#include "tests/sim/restarts.h"

#include <stdlib.h>
#include <string.h>

static void write_now(Restartable *server, Changes *changes) {
    if (server->disk_is_full) {
        return;
    }
    assert_int_equal(database_write(server->database, changes, server->world->now).fault,
                     DATABASE_OK);
}

static void keep_records(void *server, const SavedRecord *records, int count) {
    write_now(server, &(Changes){.records = (SavedRecord *)records, .record_count = count});
}

static void keep_invite(void *server, const SavedInvite *invite, bool is_new) {
    InviteChange change = {*invite, .is_new = is_new};
    write_now(server, &(Changes){.invites = &change, .invite_count = 1});
}

static void forget_invite(void *server, const RoomKey *key) {
    InviteChange change = {.invite.key = *key, .deleted = true};
    write_now(server, &(Changes){.invites = &change, .invite_count = 1});
}

static Lookup find_invite(void *context, const RoomKey *key, SavedInvite *invite, TableRow **rows) {
    Restartable *server = context;
    server->slow_lookup = !server->slow_lookup;
    if (server->slow_lookup) {
        return LOOKUP_PENDING;
    }
    const Lookup lookup = database_find_invite(server->database, key, invite);
    if (lookup == LOOKUP_FOUND && invite->table.id != 0) {
        *rows = database_read_table(server->database, invite->table.id);
    }
    return lookup;
}

static void keep_bans(void *server, const Ban *bans, int count) {
    write_now(server, &(Changes){.bans = (Ban *)bans, .ban_count = count});
}

static void keep_revoked(void *server, const uint64_t *ids, int count) {
    write_now(server, &(Changes){.revoked = (uint64_t *)ids, .revoked_count = count});
}

/* It only has to go forwards. */
static int64_t calendar_s(void) {
    static int64_t seconds = 1800000000;
    return ++seconds;
}

static void restore(Restartable *server) {
    StoredState stored = {0};
    DatabaseError error;
    World *world = server->world;
    server->database =
        database_open(&(DatabaseOptions){server->path.path, 1000}, world->now, &stored, &error);
    assert_non_null(server->database);
    lobby_restore_bans(world->lobby, stored.contents.bans, stored.contents.ban_count);
    lobby_restore_revoked(world->lobby, stored.contents.revoked, stored.contents.revoked_count);
    server_core_set_password(world->server, server->password);
    const RestoredRooms rooms = lobby_restore(world->lobby, stored.contents.records,
                                              stored.contents.record_count, world->now);
    assert_int_equal(rooms.closed, 0);
    changes_clear(&stored.contents);
}

void restartable_open(Restartable *server, void **state, LobbyOptions options) {
    options.storage = (LobbyStorage){.context = server,
                                     .keep_records = keep_records,
                                     .keep_invite = keep_invite,
                                     .forget_invite = forget_invite,
                                     .find_invite = find_invite,
                                     .keep_bans = keep_bans,
                                     .keep_revoked = keep_revoked,
                                     .calendar_s = calendar_s};
    *server =
        (Restartable){world_create(options), options, .path = scratch_path(state, "state.db")};
    restore(server);
}

void restartable_close(Restartable *server) {
    world_destroy(server->world);
    database_close(server->database);
}

void restartable_stop(Restartable *server, bool killed) {
    if (!killed) {
        server_core_shut_down(server->world->server, server->world->now);
        write_now(server, &(Changes){0});
    }
    server->world->server_stopped_until = NEVER;
}

void restartable_start(Restartable *server) {
    database_close(server->database);
    server->options.seed += 1000;
    world_replace_server(server->world, server->options);
    restore(server);
}
