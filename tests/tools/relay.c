#include "tests/tools/relay.h"

#include "shared/os/os.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLOWS = 128, DATAGRAM_BYTES = 1500 };

/* One of the player's sockets, and the socket that stands for it towards the server. */
typedef struct Flow {
    struct sockaddr_in player;
    int socket; /* -1 when unused */
    bool lingering;
    Micros used_us;
} Flow;

typedef struct Datagram {
    struct Datagram *next;
    Micros due_us;
    bool upward;
    struct sockaddr_in player;
    size_t size;
    uint8_t bytes[DATAGRAM_BYTES];
} Datagram;

struct Relay {
    RelayOptions options;
    RelayFaults faults;
    int socket;
    Lane up, down;
    Random random;
    Flow flows[FLOWS];
    Datagram *in_flight; /* soonest first */
};

Relay *relay_open(const RelayOptions *options) {
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(options->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    Relay *relay = malloc(sizeof *relay);
    if (relay == NULL) {
        return NULL;
    }
    const Micros now = os_now_us();
    *relay = (Relay){.options = *options,
                     .socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0),
                     .up = lane_open(options->model, options->player, true, options->seed, now),
                     .down = lane_open(options->model, options->player, false, options->seed, now),
                     .random = {options->seed}};
    for (int i = 0; i < FLOWS; i++) {
        relay->flows[i].socket = -1;
    }
    if (bind(relay->socket, (const struct sockaddr *)&address, sizeof address) != 0) {
        relay_close(relay);
        return NULL;
    }
    return relay;
}

void relay_close(Relay *relay) {
    while (relay->in_flight != NULL) {
        Datagram *next = relay->in_flight->next;
        free(relay->in_flight);
        relay->in_flight = next;
    }
    relay_rebind(relay, false);
    close(relay->socket);
    free(relay);
}

uint16_t relay_port(const Relay *relay) {
    struct sockaddr_in address = {0};
    getsockname(relay->socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin_port);
}

RelayFaults *relay_faults(Relay *relay) {
    return &relay->faults;
}

static void forget(Flow *flow) {
    if (flow->socket >= 0) {
        close(flow->socket);
    }
    *flow = (Flow){.socket = -1};
}

void relay_rebind(Relay *relay, bool linger) {
    for (int i = 0; i < FLOWS; i++) {
        relay->flows[i].lingering = true;
        if (!linger) {
            forget(&relay->flows[i]);
        }
    }
}

/* A new socket of the player's takes the place of the one that has been idle longest. */
static Flow *flow_of(Relay *relay, struct sockaddr_in player) {
    Flow *idlest = relay->flows;
    for (Flow *flow = relay->flows; flow < relay->flows + FLOWS; flow++) {
        if (!flow->lingering && flow->player.sin_port == player.sin_port &&
            flow->player.sin_addr.s_addr == player.sin_addr.s_addr) {
            return flow;
        }
        idlest = flow->used_us < idlest->used_us ? flow : idlest;
    }
    forget(idlest);
    *idlest = (Flow){.player = player, .socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0)};
    return idlest;
}

static void record(FILE *file, const Datagram *datagram, Micros now) {
    fprintf(file, "%.3f %s ", (double)now / MILLISECOND, datagram->upward ? "up" : "down");
    for (size_t i = 0; i < datagram->size; i++) {
        fprintf(file, "%02x", datagram->bytes[i]);
    }
    fputc('\n', file);
    fflush(file);
}

static void alter(Datagram *datagram, Random *random) {
    const int32_t size = (int32_t)datagram->size;
    const int32_t way = size == 0 ? 2 : random_between(random, 0, 2);
    if (way == 0) {
        datagram->bytes[random_between(random, 0, size - 1)] ^=
            (uint8_t)(1 << random_between(random, 0, 7));
    } else if (way == 1) {
        datagram->size = (size_t)random_between(random, 0, size - 1);
    } else {
        const size_t longer = (size_t)random_between(random, size, DATAGRAM_BYTES);
        while (datagram->size < longer) {
            datagram->bytes[datagram->size++] = (uint8_t)random_next(random);
        }
    }
}

static void enqueue(Relay *relay, const Datagram *datagram, Micros due_us) {
    Datagram **place = &relay->in_flight;
    while (*place != NULL && (*place)->due_us <= due_us) {
        place = &(*place)->next;
    }
    Datagram *copy = malloc(sizeof *copy);
    if (copy != NULL) {
        *copy = *datagram;
        copy->due_us = due_us;
        copy->next = *place;
        *place = copy;
    }
}

/* Takes one datagram: from the player or, given a flow, from the server. */
static void take(Relay *relay, const Flow *flow) {
    Datagram datagram = {.upward = flow == NULL};
    struct sockaddr_in from = {0};
    const ssize_t size =
        recvfrom(flow == NULL ? relay->socket : flow->socket, datagram.bytes, DATAGRAM_BYTES, 0,
                 (struct sockaddr *)&from, &(socklen_t){sizeof from});
    if (size < 0) {
        return;
    }
    const Micros now = os_now_us();
    datagram.size = (size_t)size;
    datagram.player = flow == NULL ? from : flow->player;
    if (relay->options.record != NULL) {
        record(relay->options.record, &datagram, now);
    }
    if (datagram.upward ? relay->faults.cut_up : relay->faults.cut_down) {
        return;
    }
    if (random_between(&relay->random, 0, 99) < relay->faults.altered_percent) {
        alter(&datagram, &relay->random);
    }
    Micros arrivals[2];
    const int copies = lane_carry(datagram.upward ? &relay->up : &relay->down, now, arrivals);
    for (int copy = 0; copy < copies; copy++) {
        enqueue(relay, &datagram, arrivals[copy]);
    }
}

static void deliver_due(Relay *relay, Micros now) {
    while (relay->in_flight != NULL && relay->in_flight->due_us <= now) {
        Datagram *datagram = relay->in_flight;
        relay->in_flight = datagram->next;
        int from = relay->socket;
        const struct sockaddr_in *to = &datagram->player;
        if (datagram->upward) {
            Flow *flow = flow_of(relay, datagram->player);
            flow->used_us = now;
            from = flow->socket;
            to = &relay->options.server;
        }
        sendto(from, datagram->bytes, datagram->size, 0, (const struct sockaddr *)to, sizeof *to);
        free(datagram);
    }
}

void relay_run(Relay *relay, int control) {
    enum { PLAYER = FLOWS, CONTROL, WATCHED };
    struct pollfd watched[WATCHED] = {
        [PLAYER] = {.fd = relay->socket, .events = POLLIN},
        [CONTROL] = {.fd = control, .events = POLLIN},
    };
    while (watched[CONTROL].revents == 0) {
        const Micros now = os_now_us();
        deliver_due(relay, now);
        for (int i = 0; i < FLOWS; i++) {
            watched[i] = (struct pollfd){.fd = relay->flows[i].socket, .events = POLLIN};
        }
        const Micros wait_us = relay->in_flight == NULL ? SECOND : relay->in_flight->due_us - now;
        const struct timespec wait = {wait_us / SECOND, wait_us % SECOND * 1000};
        ppoll(watched, WATCHED, &wait, NULL);
        for (int i = 0; i <= PLAYER; i++) {
            if (watched[i].revents != 0) {
                take(relay, i == PLAYER ? NULL : &relay->flows[i]);
            }
        }
    }
}
