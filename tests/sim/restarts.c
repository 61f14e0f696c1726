#include "tests/sim/restarts.h"

#include <stdlib.h>
#include <string.h>

static void write_now(Lasting *lasting, Changes *changes) {
    if (lasting->disk_is_full) {
        return;
    }
    assert_int_equal(database_write(lasting->database, changes, lasting->world->now).fault,
                     DATABASE_OK);
}

static void keep_records(void *lasting, const SavedRecord *records, int count) {
    write_now(lasting, &(Changes){.records = (SavedRecord *)records, .record_count = count});
}

static void keep_invite(void *lasting, const SavedInvite *invite, bool is_new) {
    InviteChange change = {*invite, .is_new = is_new};
    write_now(lasting, &(Changes){.invites = &change, .invite_count = 1});
}

static void forget_invite(void *lasting, const RoomKey *key) {
    InviteChange change = {.invite.key = *key, .deleted = true};
    write_now(lasting, &(Changes){.invites = &change, .invite_count = 1});
}

static Lookup find_invite(void *context, const RoomKey *key, SavedInvite *invite) {
    Lasting *lasting = context;
    lasting->slow_lookup = !lasting->slow_lookup;
    return lasting->slow_lookup ? LOOKUP_PENDING
                                : database_find_invite(lasting->database, key, invite);
}

static void keep_bans(void *lasting, const Ban *bans, int count) {
    write_now(lasting, &(Changes){.bans = (Ban *)bans, .ban_count = count});
}

static void keep_revoked(void *lasting, const uint64_t *ids, int count) {
    write_now(lasting, &(Changes){.revoked = (uint64_t *)ids, .revoked_count = count});
}

static void restore(Lasting *lasting) {
    StoredState stored = {0};
    DatabaseError error;
    World *world = lasting->world;
    lasting->database =
        database_open(&(DatabaseOptions){lasting->path.path, 1000}, world->now, &stored, &error);
    assert_non_null(lasting->database);
    lobby_restore_bans(world->lobby, stored.contents.bans, stored.contents.ban_count);
    lobby_restore_revoked(world->lobby, stored.contents.revoked, stored.contents.revoked_count);
    server_core_set_password(world->server, lasting->password);
    const RestoredRooms rooms = lobby_restore(world->lobby, stored.contents.records,
                                              stored.contents.record_count, world->now);
    assert_int_equal(rooms.closed, 0);
    changes_clear(&stored.contents);
}

void lasting_open(Lasting *lasting, void **state, LobbyOptions options) {
    options.storage = (LobbyStorage){lasting,     keep_records, keep_invite, forget_invite,
                                     find_invite, keep_bans,    keep_revoked};
    *lasting = (Lasting){world_create(options), options, .path = scratch_path(state, "state.db")};
    restore(lasting);
}

void lasting_close(Lasting *lasting) {
    world_destroy(lasting->world);
    database_close(lasting->database);
}

void lasting_stop(Lasting *lasting, bool killed) {
    if (!killed) {
        server_core_shut_down(lasting->world->server, lasting->world->now);
        write_now(lasting, &(Changes){0});
    }
    lasting->world->server_stopped_until = NEVER;
}

void lasting_start(Lasting *lasting) {
    database_close(lasting->database);
    lasting->options.seed += 1000;
    world_replace_server(lasting->world, lasting->options);
    restore(lasting);
}
