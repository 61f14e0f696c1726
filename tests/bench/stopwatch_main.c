/* pong-server's loop with a stopwatch on every datagram: from the kernel's note of its arrival to
 * the end of the pass that read it, by when all that it caused, a verdict included, has been sent.
 * Each line on standard input prints the figures since the last. Linux only. */
#include "server/server.h"
#include "server/store/store.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <linux/sockios.h>
#include <pthread.h>
#include <sqlite3.h>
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
    struct timespec stamp;
    if (size > 0 && watch->arrived < LONGEST_PASS && ioctl(socket, SIOCGSTAMPNS, &stamp) == 0) {
        watch->arrivals[watch->arrived++] = micros(stamp);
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

/* SQLite calls this in place of pwrite. Through two seconds in every four, no write returns. */
static ssize_t stalling_write(int file, const void *bytes, size_t size, off_t offset) {
    const Micros now = os_now_us();
    const Micros into_period_us = now % (4 * SECOND);
    if (into_period_us < 2 * SECOND) {
        cli_print("{\"stalled\": 1}");
        os_sleep_until(now - into_period_us + 2 * SECOND);
    }
    return pwrite(file, bytes, size, offset);
}

static Store *open_stalling_store(const char *path) {
    StoredState stored = {0};
    Store *store = store_open(&(StoreOptions){.database = {path, 1}}, &stored, &(DatabaseError){0});
    changes_clear(&stored.contents);
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)stalling_write);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)stalling_write);
    return store;
}

int main(int argc, char **argv) {
    const char *path = NULL;
    const CliOption options[] = {
        {"stalling-state", "FILE", .kind = CLI_TEXT, .to = &path,
         .help = "Keep the state in this new database, as if on a disk that stalls"},
        {0},
    };
    const int status = cli_parse(&(Cli){.program = "pong-stopwatch",
                                        .usage = "[OPTIONS]",
                                        .about = "Times a server's answers, on loopback.",
                                        .options = options},
                                 argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    Store *store = path != NULL ? open_stalling_store(path) : NULL;
    if (path != NULL && store == NULL) {
        return cli_fail("pong-stopwatch", EXIT_FAILURE, "Cannot open %s.", path);
    }
    const LobbyStorage storage = store != NULL ? store_hooks(store) : (LobbyStorage){0};
    ServerError error;
    Server *server =
        server_start(&(ServerOptions){.hooks = {.context = the_watch(), .passed = passed},
                                      .address.ip = ip_loopback(),
                                      .lobby.storage = storage,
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
    return store == NULL || store_close(store) ? EXIT_SUCCESS : EXIT_FAILURE;
}
