#include "tests/sim/restarts.h"

#include <stdlib.h>
#include <string.h>

static void write_now(Lasting *lasting, Changes *changes) {
    assert_int_equal(database_write(lasting->database, changes, lasting->world->now).fault,
                     DATABASE_OK);
}

static void keep_room(void *lasting, const SavedRoom *room, bool is_new) {
    RoomChange change = {(SavedRoom *)room, room->id, is_new};
    write_now(lasting, &(Changes){.rooms = &change, .room_count = 1});
}

static void forget_room(void *lasting, uint32_t id) {
    write_now(lasting, &(Changes){.rooms = &(RoomChange){.id = id}, .room_count = 1});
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
    for (int i = 0; i < stored.contents.room_count; i++) {
        assert_true(lobby_restore_room(world->lobby, stored.contents.rooms[i].room, world->now));
    }
    changes_clear(&stored.contents);
}

void lasting_open(Lasting *lasting, void **state, LobbyOptions options) {
    options.storage = (LobbyStorage){lasting,       keep_room,   forget_room, keep_invite,
                                     forget_invite, find_invite, keep_bans,   keep_revoked};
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
