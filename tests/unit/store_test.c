#include "client/storage/file.h"
#include "server/store/store.h"
#include "shared/protocol/message.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <string.h>

static SavedInvite invite_numbered(int number, Ip creator) {
    SavedInvite invite = {.code = (RoomCode)number, .creator = creator};
    memcpy(&invite.key, &number, sizeof number);
    return invite;
}

static void keep(Database *database, int number, Ip creator, Micros now) {
    InviteChange change = {.invite = invite_numbered(number, creator)};
    const Changes changes = {.invites = &change, .invite_count = 1};
    assert_int_equal(database_write(database, &changes, now).fault, DATABASE_OK);
}

static bool has(Database *database, int number) {
    const SavedInvite wanted = invite_numbered(number, (Ip){0});
    return database_find_invite(database, &wanted.key, &(SavedInvite){0}) == LOOKUP_FOUND;
}

TEST(one_address_pushes_out_only_its_own_dormant_rooms) {
    StoredState stored = {0};
    Database *database =
        database_open(&(DatabaseOptions){NULL, 50}, 0, &stored, &(DatabaseError){0});
    for (int number = 1; number <= 30; number++) {
        keep(database, number, ip_v4(10, 0, 0, (uint8_t)(number % 3)), number);
    }
    for (int number = 31; number <= 1000; number++) {
        keep(database, number, ip_v4(192, 0, 2, 1), number);
    }
    keep(database, 1001, ip_v4(10, 0, 0, 9), 1001);
    for (int number = 1; number <= 1001; number++) {
        assert_int_equal(has(database, number), number <= 30 || number > 981);
    }
    changes_clear(&stored.contents);
    database_close(database);
}

TEST(changes_that_cannot_be_written_do_not_pile_up) {
    Changes changes = {0};
    for (uint32_t id = 1; id <= 20000; id++) {
        Changes later = {0};
        changes_add_record(&later, &(SavedRecord){.id = id, .is_new = true});
        changes_add_record(&later, &(SavedRecord){.id = id});
        changes_merge(&changes, &later);
        changes_add_record(&later, &(SavedRecord){.id = id, .deleted = true});
        changes_merge(&changes, &later);
    }
    assert_true(changes_are_empty(&changes));
    changes_add_record(&changes, &(SavedRecord){.id = 7});
    changes_add_record(&changes, &(SavedRecord){.id = 7, .deleted = true});
    assert_true(changes.record_count == 1 && changes.records[0].deleted);
    changes_clear(&changes);
}

static Lookup await(const LobbyStorage *hooks, const RoomKey *key) {
    const Micros deadline = os_now_us() + 30 * SECOND;
    Lookup lookup = LOOKUP_PENDING;
    while (lookup == LOOKUP_PENDING && os_now_us() < deadline) {
        lookup = hooks->find_invite(hooks->context, key, &(SavedInvite){0}, &(TableRow *){0});
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    return lookup;
}

TEST(a_lookup_under_way_does_not_bring_back_an_ended_invite) {
    StoredState stored = {0};
    const Scratch path = scratch_path(state, "state.db");
    Store *store =
        store_open(&(StoreOptions){.database = {path.path, 50}}, &stored, &(DatabaseError){0});
    const LobbyStorage hooks = store_hooks(store);
    for (int number = 1; number <= 4; number++) {
        const SavedInvite invite = invite_numbered(number, (Ip){0});
        hooks.keep_invite(store, &invite, true);
        assert_int_equal(await(&hooks, &invite.key), LOOKUP_FOUND);
        assert_int_equal(hooks.find_invite(store, &invite.key, &(SavedInvite){0}, &(TableRow *){0}),
                         LOOKUP_PENDING);
        os_sleep_until(os_now_us() + (number - 1) * 50 * MILLISECOND);
        hooks.forget_invite(store, &invite.key);
        assert_int_equal(await(&hooks, &invite.key), LOOKUP_MISSING);
        assert_int_equal(await(&hooks, &invite.key), LOOKUP_MISSING);
    }
    assert_true(store_close(store));
    changes_clear(&stored.contents);
}

static void assert_member(const SavedMember *member, const char *name, SavedPlace place,
                          Side side) {
    assert_string_equal(member->name.text, name);
    assert_true(member->place == place && member->side == side && ticket_is_set(&member->ticket));
}

TEST(the_first_format_opens_whole_and_its_numbers_keep_their_meaning) {
    size_t size = 0;
    uint8_t *bytes = file_read(TESTS_FOLDER "/fixtures/state-1.db", 1 << 20, &size);
    const Scratch copy = scratch_write(state, "state.db", bytes, size);
    free(bytes);
    StoredState stored = {0};
    Database *database =
        database_open(&(DatabaseOptions){copy.path, 50}, 0, &stored, &(DatabaseError){0});
    assert_non_null(database);
    const Changes *contents = &stored.contents;
    assert_true(contents->record_count == 5 && contents->ban_count == 2 &&
                contents->revoked_count == 1);
    const SavedRoom *room = &contents->records[0].settings;
    const SavedCourt *court = &contents->records[1].court;
    const SavedRecord *members = &contents->records[2];
    assert_true(rules_equal(court->rules, (Rules){2, 3, BALL_FAST, {PADDLE_SMALL, PADDLE_LARGE}}));
    assert_true(room->kind == ROOM_PRIVATE && room->invite.level == LEVEL_ADAPTIVE);
    assert_true(court->phase == ROOM_MATCH && court->points[SIDE_RIGHT] == 1 &&
                court->series[SIDE_LEFT] == 1);
    assert_member(&members[0].member, "Zoë", SAVED_PLAYING, SIDE_LEFT);
    assert_member(&members[1].member, "Bo", SAVED_PLAYING, SIDE_RIGHT);
    assert_member(&members[2].member, "Cy", SAVED_QUEUED, SIDE_NONE);
    assert_true(members[0].member.is_owner && members[0].member.wins == 1);

    RoomCode code = 0;
    RoomKey key;
    SavedInvite invite;
    assert_true(room_code_and_key_parse("17QZZD-V601977JTV6X0YEW", &code, &key));
    assert_int_equal(database_find_invite(database, &key, &invite), LOOKUP_FOUND);
    assert_true(invite.code == code && invite.level == LEVEL_HARD &&
                invite.rules.speed == BALL_SLOW);
    changes_clear(&stored.contents);
    database_close(database);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_address_pushes_out_only_its_own_dormant_rooms),
        cmocka_unit_test(changes_that_cannot_be_written_do_not_pile_up),
        SCRATCH_TEST(the_first_format_opens_whole_and_its_numbers_keep_their_meaning),
        SCRATCH_TEST(a_lookup_under_way_does_not_bring_back_an_ended_invite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
