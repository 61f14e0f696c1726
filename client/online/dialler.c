#include "client/online/dialler.h"

#include "client/online/lan_scan.h"
#include "client/online/reach.h"
#include "shared/net/enet/udp_client.h"

#include <stdlib.h>
#include <string.h>

/* A new socket may get through where the last one's path has died. */
static const Micros ASKING_TIMEOUT_US = 5 * SECOND;
static const Micros SCAN_AFTER_US = 400 * MILLISECOND;

typedef struct Lookup {
    char host[HOST_SIZE];
    bool found;
    Ip ip;
} Lookup;

typedef struct Stretch {
    Identity identity;
    bool done;
    PasswordKey key;
    char password[];
} Stretch;

static void look_up(void *data) {
    Lookup *lookup = data;
    lookup->ip = address_resolve(lookup->host).each[0];
    lookup->found = ip_is_v4(lookup->ip);
}

static void stretch_password(void *data) {
    Stretch *stretch = data;
    stretch->done = password_stretch(stretch->password, &stretch->identity, &stretch->key);
}

bool dialler_start(Dialler *dialler, const Invite *server, const char *password, bool has_token) {
    *dialler = (Dialler){.server = *server, .has_token = has_token, .address.port = server->port};
    dialler->resolved = address_parse_ip(server->host, &dialler->address.ip);
    if (password == NULL || password[0] == '\0') {
        return true;
    }
    dialler->password = strdup(password);
    return dialler->password != NULL;
}

void dialler_copy_findings(Dialler *dialler, const Dialler *other) {
    dialler->server = other->server;
    dialler->resolved = other->resolved;
    dialler->address = other->address;
    dialler->has_key = other->has_key;
    dialler->key = other->key;
}

void dialler_hang_up(Dialler *dialler) {
    link_close(dialler->link);
    dialler->link = NULL;
    async_task_drop(&dialler->scan);
}

void dialler_stop(Dialler *dialler) {
    dialler_hang_up(dialler);
    async_task_drop(&dialler->lookup);
    async_task_drop(&dialler->stretch);
    free(dialler->password);
    dialler->password = NULL;
}

static void run_short(Failure *failure) {
    failure_set(failure, FAILURE_SYSTEM,
                "This machine is short of memory, threads or sockets. Close some programs, and "
                "try again.");
}

static bool resolve(Dialler *dialler, Failure *failure) {
    if (!dialler->resolved && dialler->lookup == NULL) {
        Lookup lookup = {0};
        memcpy(lookup.host, dialler->server.host, HOST_SIZE);
        dialler->lookup = async_task_start(look_up, &lookup, sizeof lookup);
        if (dialler->lookup == NULL) {
            run_short(failure);
        }
    }
    const Lookup *lookup = async_task_result(dialler->lookup);
    if (lookup == NULL) {
        return dialler->resolved;
    }
    dialler->resolved = lookup->found;
    dialler->address.ip = lookup->ip;
    async_task_drop(&dialler->lookup);
    if (!dialler->resolved) {
        const Invite *server = &dialler->server;
        const bool may_be_code = !server->has_code && room_code_parse(server->host, &(RoomCode){0});
        failure_set(failure, FAILURE_UNKNOWN_NAME,
                    "Cannot find a server named \"%s\". Check the spelling and your network. %s",
                    server->host,
                    may_be_code ? "If that is a room code, ask for the whole invite, or pick the "
                                  "game from the list on the join screen."
                                : "The name needs an IPv4 address, as Pong cannot use IPv6.");
    }
    return dialler->resolved;
}

static void dial(Dialler *dialler, NetAddress address, Micros now, Failure *failure) {
    const Invite *server = &dialler->server;
    dialler_hang_up(dialler);
    dialler->link =
        link_open(udp_dial(address, now), server->has_fingerprint ? &server->fingerprint : NULL);
    dialler->state = LINK_DIALLING;
    dialler->state_since_us = now;
    if (dialler->link == NULL) {
        run_short(failure);
    }
}

/* Many routers do not lead their own public address back inside, so a guest in the host's home
 * must find the host on the local network. */
static void try_local_network(Dialler *dialler, Micros now, Failure *failure) {
    char ip[IP_TEXT_SIZE];
    address_format_ip(link_address(dialler->link).ip, ip);
    const bool may_be_hosted = !dialler->met || dialler->info.hosted;
    if (!dialler->server.has_fingerprint || !may_be_hosted || reach_of(ip) != REACH_INTERNET ||
        now - dialler->state_since_us < SCAN_AFTER_US) {
        return;
    }
    if (dialler->scan == NULL) {
        dialler->scan = lan_scan_start(dialler->server.port);
    }
    const LanScan *scan = async_task_result(dialler->scan);
    if (scan == NULL) {
        return;
    }
    for (size_t i = 0; i < scan->count; i++) {
        const QueryResult *answer = &scan->answers[i];
        if (fingerprint_equal(&answer->server.fingerprint, &dialler->server.fingerprint)) {
            dial(dialler, answer->from, now, failure);
            return;
        }
    }
    async_task_drop(&dialler->scan);
}

static void turn_down(Dialler *dialler, Failure *failure) {
    dialler_hang_up(dialler);
    /* A query's reply is not signed, so one alone does not end a match. */
    if (dialler->met && ++dialler->wrong_answers < 2) {
        return;
    }
    char address[ADDRESS_SIZE];
    invite_format_address(&dialler->server, address);
    const ServerInfo *info = &dialler->info;
    if (dialler->state == LINK_WRONG_VERSION) {
        failure_set(failure, FAILURE_VERSION,
                    "The server at %s runs Pong %s, whose protocol version is %d; yours is %d. %s",
                    address, info->version, info->protocol, PROTOCOL_VERSION,
                    info->protocol > PROTOCOL_VERSION ? "Update your game."
                                                      : "Ask whoever runs it to update.");
        return;
    }
    const bool had_seat = dialler->met || dialler->has_token;
    failure_set(failure, FAILURE_OTHER_SERVER,
                "The server at %s has restarted, or is not the one that %s. %s", address,
                had_seat ? "held your seat" : "made this invite",
                had_seat && !info->hosted ? "Join again for a new match."
                                          : "Ask for a new invite.");
}

static AsyncTask *start_stretch(const char *password, const Identity *identity) {
    const size_t length = strlen(password);
    const size_t size = sizeof(Stretch) + length + 1;
    Stretch *stretch = calloc(1, size);
    if (stretch == NULL) {
        return NULL;
    }
    stretch->identity = *identity;
    memcpy(stretch->password, password, length + 1);
    AsyncTask *task = async_task_start(stretch_password, stretch, size);
    free(stretch);
    return task;
}

/* True once the join can go out, with a key or without needing one. */
static bool settle_password(Dialler *dialler, Failure *failure) {
    if (!dialler->info.needs_password || dialler->has_key || dialler->has_token) {
        return true;
    }
    if (dialler->password == NULL) {
        failure_set(failure, FAILURE_PASSWORD,
                    "This server needs a password. Ask whoever runs it, and join again with it.");
        return false;
    }
    if (dialler->stretch == NULL) {
        dialler->stretch = start_stretch(dialler->password, link_identity(dialler->link));
    }
    const Stretch *stretch = async_task_result(dialler->stretch);
    if (dialler->stretch == NULL || (stretch != NULL && !stretch->done)) {
        run_short(failure);
    } else if (stretch != NULL) {
        dialler->key = stretch->key;
        dialler->has_key = true;
        async_task_drop(&dialler->stretch);
    }
    return dialler->has_key;
}

static Dialled hand_over(Dialler *dialler, Failure *failure) {
    dialler->server.fingerprint = identity_fingerprint(link_identity(dialler->link));
    dialler->server.has_fingerprint = true;
    if (!settle_password(dialler, failure)) {
        return (Dialled){0};
    }
    Dialled dialled = {.link = dialler->link, .has_proof = dialler->has_key};
    if (dialled.has_proof) {
        dialled.proof = link_proof(dialled.link, &dialler->key);
    }
    dialler->link = NULL;
    dialler->met = true;
    dialler->wrong_answers = 0;
    dialler_hang_up(dialler);
    return dialled;
}

static void follow_link(Dialler *dialler, Micros now) {
    uint8_t unasked[MESSAGE_MAX_BYTES];
    link_receive(dialler->link, unasked, now);
    if (link_state(dialler->link) != dialler->state) {
        dialler->state = link_state(dialler->link);
        dialler->state_since_us = now;
    }
    if (link_server(dialler->link) != NULL) {
        dialler->info = *link_server(dialler->link);
        dialler->answered = true;
    }
}

Dialled dialler_poll(Dialler *dialler, Micros round_trip_us, Micros now, Failure *failure) {
    if (dialler->link == NULL && resolve(dialler, failure)) {
        dial(dialler, dialler->address, now, failure);
    }
    if (dialler->link == NULL) {
        return (Dialled){0};
    }
    follow_link(dialler, now);
    const Micros waited_us = now - dialler->state_since_us;
    switch (dialler->state) {
    case LINK_DIALLING:
        if (waited_us > ASKING_TIMEOUT_US) {
            dialler_hang_up(dialler);
        } else {
            try_local_network(dialler, now, failure);
        }
        break;
    case LINK_CONNECTING: /* two round trips, and some repeats; or the path changed meanwhile */
        if (waited_us > SECOND + 4 * round_trip_us) {
            dialler_hang_up(dialler);
        }
        break;
    case LINK_CLOSED:
        dialler_hang_up(dialler);
        break;
    case LINK_OPEN:
        return hand_over(dialler, failure);
    case LINK_WRONG_VERSION:
    case LINK_WRONG_IDENTITY:
        turn_down(dialler, failure);
        break;
    }
    return (Dialled){0};
}
