#include "tests/sim/churn.h"
#include "tests/tools/testing.h"

/* The benchmark runs the same for 24 hours. A sanitized build also finds any leak here. */
TEST(half_an_hour_of_coming_and_going_leaves_nothing_stuck_or_behind) {
    const uint64_t seed = 1;
    Churn churn;
    churn_start(&churn, seed);
    churn_run(&churn, 1800 * SECOND);
    churn_drain(&churn);
    if (churn.fault != NULL) {
        fail_msg("Seed %d: %s", (int)seed, churn.fault);
    }
    for (LobbyEventKind kind = LOBBY_JOINED; kind <= LOBBY_MATCH_ENDED; kind++) {
        if (churn.world->events[kind] == 0) {
            fail_msg("Seed %d: no event of kind %d", (int)seed, kind);
        }
    }
    assert_true(churn.pauses > 0 && churn.spectator_seconds > 0);
    world_destroy(churn.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_an_hour_of_coming_and_going_leaves_nothing_stuck_or_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
