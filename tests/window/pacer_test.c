#include "client/platform/pacer.h"
#include "shared/base/minmax.h"
#include "shared/game/random.h"
#include "tests/tools/testing.h"

#include <math.h>

/* The display refreshes at `true_hz`, and the program wakes up to a millisecond after it. */
static void follow_display(double true_hz, int reported_hz) {
    const double period_us = (double)SECOND / true_hz;
    Pacer pacer = {.hz = reported_hz, .vsync = true};
    Random random = {7};
    for (int refresh = 1; refresh < 5000; refresh++) {
        const Micros before_us = pacer.frame_us;
        const Micros woke_us = (Micros)(refresh * period_us) + random_between(&random, 0, 1000);
        const Micros now = max64(woke_us, pacer_due_us(&pacer));
        assert_true(pacer_next(&pacer, now) <= now);
        assert_true(now < (Micros)(refresh * period_us) + 1001);
        if (refresh > 100) {
            assert_true(fabs((double)(pacer.frame_us - before_us) - period_us) < 150);
        }
    }
}

TEST(frames_are_even_on_any_display_although_waking_is_not) {
    follow_display(59.94, 59);
    follow_display(59.94, 60);
    follow_display(60.05, 60);
    follow_display(30, 30);
    follow_display(143.9, 144);
    follow_display(240, 240);
}

TEST(a_loop_that_nothing_holds_back_keeps_to_the_refresh_rate) {
    for (int vsync = 0; vsync <= 1; vsync++) {
        Pacer pacer = {.hz = 60, .vsync = vsync};
        int frames = 0;
        while (pacer_next(&pacer, pacer_due_us(&pacer) + 80) < 10 * SECOND) {
            frames++;
        }
        assert_in_range(frames, 599, vsync ? 610 : 600);
    }
}

TEST(a_stall_skips_whole_frames_and_is_not_made_up) {
    Pacer pacer = {.hz = 50};
    assert_int_equal(pacer_next(&pacer, 107 * MILLISECOND), 100 * MILLISECOND);
    assert_int_equal(pacer_due_us(&pacer), 120 * MILLISECOND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_even_on_any_display_although_waking_is_not),
        cmocka_unit_test(a_loop_that_nothing_holds_back_keeps_to_the_refresh_rate),
        cmocka_unit_test(a_stall_skips_whole_frames_and_is_not_made_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
