/* One player's messages each way, by what steers the paddle, over an hour of virtual play. */
#include "shared/cli/cli.h"
#include "tests/sim/traffic.h"

enum { SECONDS = 3600 };

static void measure(const char *name, Steering (*steer)(Player *, const RenderState *)) {
    const PlayerTraffic traffic = traffic_measure((PlayerOptions){.steer = steer}, SECONDS);
    cli_print("%s %f %f %f %f", name, traffic.messages_up, traffic.bytes_up, traffic.messages_down,
              traffic.bytes_down);
}

int main(void) {
    measure("keys", steer_with_keys);
    measure("mouse", steer_with_a_mouse);
    return 0;
}
