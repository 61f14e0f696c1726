/* pong-tun: a modelled link between two tun devices, so that the system's own TCP runs over it.
 */
#include "shared/cli/cli.h"
#include "shared/os/os.h"
#include "tests/tools/links.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/if.h>
#include <linux/if_tun.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const char PROGRAM[] = "pong-tun";
static const char ABOUT[] =
    "Makes the devices NAME-near and NAME-far, and carries IP packets between them over a\n"
    "modelled link until its standard input ends. Move each into a network namespace.";

enum { NEAR, FAR, END_COUNT, PACKET_BYTES = 1500, IN_FLIGHT = 1024 };

typedef struct Packet {
    Micros due_us;
    int to;
    size_t size;
    uint8_t bytes[PACKET_BYTES];
} Packet;

typedef struct TunPair {
    struct pollfd watched[END_COUNT + 1]; /* the devices, and standard input */
    Lane lanes[END_COUNT];                /* from each end */
    int count;
    Packet in_flight[IN_FLIGHT]; /* soonest first */
} TunPair;

static int open_device(const char *name, const char *end) {
    struct ifreq request = {.ifr_flags = IFF_TUN | IFF_NO_PI};
    snprintf(request.ifr_name, sizeof request.ifr_name, "%.10s-%s", name, end);
    const int device = open("/dev/net/tun", O_RDWR | O_NONBLOCK);
    return device >= 0 && ioctl(device, TUNSETIFF, &request) == 0 ? device : -1;
}

static void take_packets(TunPair *pair, int from) {
    Packet packet = {.to = from == NEAR ? FAR : NEAR};
    for (ssize_t size; (size = read(pair->watched[from].fd, packet.bytes, PACKET_BYTES)) > 0;) {
        Micros arrivals[2];
        const int copies = lane_carry(&pair->lanes[from], os_now_us(), arrivals);
        packet.size = (size_t)size;
        for (int copy = 0; copy < copies && pair->count < IN_FLIGHT; copy++) {
            packet.due_us = arrivals[copy];
            int place = pair->count++;
            for (; place > 0 && pair->in_flight[place - 1].due_us > packet.due_us; place--) {
                pair->in_flight[place] = pair->in_flight[place - 1];
            }
            pair->in_flight[place] = packet;
        }
    }
}

/* Returns how long until the next is due. */
static Micros deliver_packets(TunPair *pair) {
    const Packet *first = pair->in_flight;
    Micros wait_us = 0;
    while (pair->count > 0 && (wait_us = first->due_us - os_now_us()) <= 0) {
        (void)!write(pair->watched[first->to].fd, first->bytes, first->size);
        memmove(pair->in_flight, first + 1, (size_t)--pair->count * sizeof *first);
    }
    return pair->count > 0 ? wait_us : SECOND;
}

int main(int argc, char **argv) {
    const char *name = "link";
    const char *link = "lan";
    int round_trip_ms = -1;
    double loss_percent = -1;
    int seed = 1;
    const CliOption options[] = {
        {"link", "NAME", .kind = CLI_TEXT, .to = &link, .help = "A model in tests/tools/links.c"},
        {"round-trip", "MS", .kind = CLI_INTEGER, .to = &round_trip_ms, .max = 10000,
         .help = "In place of the model's"},
        {"loss", "PERCENT", .kind = CLI_DECIMAL, .to = &loss_percent, .max = 100,
         .help = "Each way, in place of the model's"},
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT_MAX, .help = "For the link"},
        {0},
    };
    const int status =
        cli_parse(&(Cli){PROGRAM, "[OPTIONS] NAME", ABOUT, options, &name}, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    if (link_model_named(link) == NULL) {
        return cli_fail(PROGRAM, EXIT_USAGE, "There is no such link in tests/tools/links.c.");
    }
    static LinkModel model;
    model = *link_model_named(link);
    model.round_trip_ms = round_trip_ms < 0 ? model.round_trip_ms : round_trip_ms;
    model.loss = loss_percent < 0 ? model.loss : loss_percent / 100;

    static TunPair pair = {.watched[END_COUNT] = {STDIN_FILENO, .events = POLLIN}};
    for (int end = NEAR; end <= FAR; end++) {
        pair.watched[end] =
            (struct pollfd){open_device(name, end == NEAR ? "near" : "far"), .events = POLLIN};
        pair.lanes[end] = lane_open(&model, 0, end == NEAR, (uint64_t)seed, os_now_us());
        if (pair.watched[end].fd < 0) {
            return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot make a tun device: %s.",
                            strerror(errno));
        }
    }
    cli_print("ready");
    while (pair.watched[END_COUNT].revents == 0) {
        take_packets(&pair, NEAR);
        take_packets(&pair, FAR);
        const Micros wait_us = deliver_packets(&pair);
        ppoll(pair.watched, END_COUNT + 1,
              &(struct timespec){wait_us / SECOND, wait_us % SECOND * 1000}, NULL);
    }
    return EXIT_SUCCESS;
}
