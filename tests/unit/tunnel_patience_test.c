/* When the game gives up on a tunnel, in virtual time. e2e/tunnel_test.py has the rest. */
#include "client/online/tunnel.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <sys/stat.h>

/* A cloudflared that never connects and never ends, as on a network that blocks its port. */
static Tunnel *open_silent_tunnel(void **state) {
    static const char SCRIPT[] = "#!/bin/sh\necho started\nexec /bin/sleep 600\n";
    chmod(scratch_write(state, "cloudflared", SCRIPT, sizeof SCRIPT - 1).path, S_IRWXU);
    char folder[OS_PATH_SIZE];
    assert_non_null(realpath(((Scratch *)*state)->path, folder));
    setenv("PATH", folder, 1);
    Tunnel *tunnel = tunnel_open(7664, 0);
    while (tunnel_last_log_line(tunnel)[0] == '\0') {
        assert_int_equal(tunnel_step(tunnel, 0).state, TUNNEL_OPENING);
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    return tunnel;
}

TEST(a_tunnel_that_is_not_ready_for_45_seconds_is_given_up) {
    Tunnel *tunnel = open_silent_tunnel(state);
    for (int second = 1; second <= 45; second++) {
        assert_int_equal(tunnel_step(tunnel, second * SECOND).state, TUNNEL_OPENING);
    }
    assert_int_equal(tunnel_step(tunnel, 46 * SECOND).state, TUNNEL_REFUSED);
    tunnel_close(tunnel);
}

TEST(time_that_the_machine_slept_does_not_count) {
    Tunnel *tunnel = open_silent_tunnel(state);
    assert_int_equal(tunnel_step(tunnel, 3600 * SECOND).state, TUNNEL_OPENING);
    tunnel_close(tunnel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_tunnel_that_is_not_ready_for_45_seconds_is_given_up),
        SCRATCH_TEST(time_that_the_machine_slept_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
