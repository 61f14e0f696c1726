/* pong-router PORT LEASE_SECONDS: holds a UDP and TCP lease until a line or the end of standard
 * input, and prints each new status. It multicasts, so run it only inside a network namespace. */
#include "client/online/router.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    static const char *const STATES[] = {"asking",     "opened",  "none",      "refused",
                                         "behind-nat", "offline", "no-address"};
    if (argc != 3 || argv[1][0] == '-') {
        fputs("usage: pong-router PORT LEASE_SECONDS\n", stderr);
        return 2;
    }
    Router *router = router_open((RouterOptions){.port = (uint16_t)strtol(argv[1], NULL, 10),
                                                 .tcp = true,
                                                 .lease_s = (int)strtol(argv[2], NULL, 10)});
    char shown[64] = "";
    do {
        const RouterStatus status = router_status(router);
        char line[sizeof shown];
        snprintf(line, sizeof line, "%s %s:%d%s", STATES[status.state], status.public_address,
                 status.public_port,
                 status.state == ROUTER_OPENED && !status.tcp_open ? " without TCP" : "");
        if (strcmp(line, shown) != 0) {
            puts(memcpy(shown, line, sizeof shown));
            fflush(stdout);
        }
    } while (poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, 20) == 0);
    router_close(router);
    return 0;
}
