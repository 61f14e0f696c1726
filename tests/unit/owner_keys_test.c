#include "client/storage/owner_keys.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <sys/wait.h>
#include <unistd.h>

static Invite room(RoomCode code) {
    return (Invite){.has_code = true, .code = code, .has_fingerprint = true, .fingerprint = {{7}}};
}

static void keep(void **state, RoomCode code, uint8_t secret) {
    const Invite invite = room(code);
    owner_key_keep(scratch_path(state, "data").path, &invite, (Token){{secret}});
}

static int found(void **state, Invite invite) {
    return owner_key_find(scratch_path(state, "data").path, &invite).bytes[0];
}

static void a_key_is_given_only_for_its_room_on_its_server(void **state) {
    assert_int_equal(found(state, room(1)), 0);
    keep(state, 1, 11);
    keep(state, 2, 22);
    keep(state, 1, 33);
    assert_int_equal(found(state, room(1)), 33);
    assert_int_equal(found(state, room(2)), 22);
    assert_int_equal(found(state, room(3)), 0);
    Invite elsewhere = room(1);
    elsewhere.fingerprint.bytes[9] = 1;
    assert_int_equal(found(state, elsewhere), 0);
    Invite unpinned = room(1);
    unpinned.has_fingerprint = false;
    assert_int_equal(found(state, unpinned), 0);
}

static void two_copies_that_save_at_once_lose_none_of_each_others_keys(void **state) {
    enum { EACH = 150 };
    const pid_t other = fork();
    for (RoomCode code = other == 0; code < 2 * EACH; code += 2) {
        keep(state, code, 5);
    }
    if (other == 0) {
        _exit(0);
    }
    assert_int_equal(waitpid(other, NULL, 0), other);
    for (RoomCode code = 0; code < 2 * EACH; code++) {
        assert_int_equal(found(state, room(code)), 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_key_is_given_only_for_its_room_on_its_server),
        SCRATCH_TEST(two_copies_that_save_at_once_lose_none_of_each_others_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
