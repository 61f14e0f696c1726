#include "shared/base/timer_heap.h"
#include "shared/game/random.h"
#include "tests/tools/testing.h"

enum { COUNT = 50 };

TEST(the_first_appointment_is_always_the_earliest) {
    TimerEntry entries[COUNT + 1];
    TimerHeap timers = {.entries = entries};
    Timer appointments[COUNT] = {0};
    Micros times[COUNT] = {0};
    Random random = {1};
    for (int step = 0; step < 20000; step++) {
        const int which = random_between(&random, 0, COUNT - 1);
        times[which] = max64(0, random_between(&random, -500, 1000));
        if (times[which] == 0) {
            timer_heap_cancel(&timers, &appointments[which]);
        } else {
            timer_heap_set(&timers, &appointments[which], times[which]);
        }
        Micros earliest = NEVER;
        for (int i = 0; i < COUNT; i++) {
            earliest = times[i] == 0 ? earliest : min64(earliest, times[i]);
        }
        const TimerEntry first = timer_heap_first(&timers);
        assert_int_equal(first.when_us, earliest);
        assert_true(earliest == NEVER || times[first.timer - appointments] == earliest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_appointment_is_always_the_earliest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
