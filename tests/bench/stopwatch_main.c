/* pong-server's loop with a stopwatch on every datagram: from the kernel's note of its arrival to
 * the end of the pass that read it, by when all that it caused, a verdict included, has been sent.
 * Each line on standard input prints the figures since the last. Linux only. */
#include "server/server.h"
#include "shared/cli/cli.h"

#include <linux/sockios.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { BUCKET_US = 10, BUCKETS = 100000, LONGEST_PASS = 4096 };

typedef struct Watch {
    Micros arrivals[LONGEST_PASS];
    int arrived;
    pthread_mutex_t lock; /* of what follows */
    int64_t counts[BUCKETS], total;
} Watch;

/* recvmsg has no argument that could carry it. */
static Watch *the_watch(void) {
    static Watch watch = {.lock = PTHREAD_MUTEX_INITIALIZER};
    return &watch;
}

static Micros micros(struct timespec time) {
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

/* ENet calls this in place of the C library's. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t recvmsg(int socket, struct msghdr *message, int flags) {
    Watch *watch = the_watch();
    const ssize_t size = syscall(SYS_recvmsg, socket, message, flags);
    struct timespec sprite;
    if (size > 0 && watch->arrived < LONGEST_PASS && ioctl(socket, SIOCGSTAMPNS, &sprite) == 0) {
        watch->arrivals[watch->arrived++] = micros(sprite);
    }
    return size;
}

static Micros passed(void *context, Micros delay_us, Micros now) {
    (void)delay_us;
    (void)now;
    Watch *watch = context;
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    pthread_mutex_lock(&watch->lock);
    for (; watch->arrived > 0; watch->total++) {
        const Micros waited_us = micros(wall) - watch->arrivals[--watch->arrived];
        watch->counts[clamp64(waited_us / BUCKET_US, 0, BUCKETS - 1)]++;
    }
    pthread_mutex_unlock(&watch->lock);
    return NEVER;
}

static double quantile_ms(const Watch *watch, double share) {
    int bucket = 0;
    for (int64_t seen = 0; (double)seen < share * (double)watch->total; bucket++) {
        seen += watch->counts[bucket];
    }
    return bucket * BUCKET_US / 1000.0;
}

static void report(Watch *watch) {
    pthread_mutex_lock(&watch->lock);
    cli_print("{\"datagrams\": %lld, \"median\": %.2f, \"p99\": %.2f, \"worst\": %.2f}",
              (long long)watch->total, quantile_ms(watch, 0.5), quantile_ms(watch, 0.99),
              quantile_ms(watch, 1));
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        watch->counts[bucket] = 0;
    }
    watch->total = 0;
    pthread_mutex_unlock(&watch->lock);
}

int main(int argc, char **argv) {
    const int status = cli_parse(&(Cli){.program = "pong-stopwatch",
                                        .usage = "",
                                        .about = "Times a server's answers, on loopback.",
                                        .options = (const CliOption[]){{0}}},
                                 argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    ServerError error;
    Server *server =
        server_start(&(ServerOptions){.hooks = {.context = the_watch(), .passed = passed},
                                      .address.ip = ip_loopback(),
                                      .lobby.max_players = SERVER_MAX_PLAYERS},
                     &error);
    if (server == NULL) {
        return cli_fail("pong-stopwatch", EXIT_FAILURE, "%s", error.text);
    }
    cli_print("127.0.0.1:%d", server_port(server));
    for (int key; (key = getchar()) != EOF;) {
        if (key == '\n') {
            report(the_watch());
        }
    }
    server_close(server);
    return EXIT_SUCCESS;
}
