#include "client/online/lan.h"

#include "client/online/lan_scan.h"
#include "shared/net/secrets.h"

#include <stdlib.h>

/* A game stays listed through two lost answers, so that a row does not blink. */
enum { SCANS_MISSED_LIMIT = 2 };

typedef struct Sighting {
    QueryResult answer;
    int scans_missed;
} Sighting;

struct Lan {
    AsyncTask *scan;
    Micros scan_due_us;
    size_t count;
    Sighting sightings[LAN_GAMES_LIMIT];
    LanGame games[LAN_GAMES_LIMIT];
};

Lan *lan_open(void) {
    return calloc(1, sizeof(Lan));
}

void lan_close(Lan *lan) {
    if (lan != NULL) {
        async_task_drop(&lan->scan);
        free(lan);
    }
}

/* A server answers once for each network that it shares with this machine. */
static bool same_game(const QueryResult *a, const QueryResult *b) {
    return address_equal(a->from, b->from) ||
           (a->server.protocol == PROTOCOL_VERSION &&
            fingerprint_equal(&a->server.fingerprint, &b->server.fingerprint));
}

/* A row keeps its address for as long as that answers. Loopback comes last, because it would make
 * an invite that works for nobody else. */
static bool should_replace(const Sighting *known, const QueryResult *answer) {
    const Ip loopback = ip_loopback();
    return address_equal(known->answer.from, answer->from) || known->scans_missed > 1 ||
           (ip_equal(known->answer.from.ip, loopback) && !ip_equal(answer->from.ip, loopback));
}

static void take_answer(Lan *lan, const QueryResult *answer) {
    size_t i = 0;
    while (i < lan->count && !same_game(&lan->sightings[i].answer, answer)) {
        i++;
    }
    if (i == lan->count && i < LAN_GAMES_LIMIT) {
        lan->sightings[lan->count++] = (Sighting){.answer = *answer};
    } else if (i < lan->count && should_replace(&lan->sightings[i], answer)) {
        lan->sightings[i] = (Sighting){.answer = *answer};
    }
}

static LanGame describe(const QueryResult *answer) {
    const ServerInfo *server = &answer->server;
    LanGame game = {.server = {.port = answer->from.port},
                    .name = server->name,
                    .players = server->players,
                    .max_players = server->max_players,
                    .ping_ms = (int)(answer->round_trip_us / MILLISECOND) + 1,
                    .hosted = server->hosted,
                    .needs_password = server->needs_password,
                    .other_version = server->protocol != PROTOCOL_VERSION};
    address_format_ip(answer->from.ip, game.server.host);
    if (game.name.text[0] == '\0') {
        game.name = name_clean(game.server.host);
    }
    return game;
}

static void take_scan(Lan *lan, const LanScan *scan) {
    for (size_t i = 0; i < lan->count; i++) {
        lan->sightings[i].scans_missed++;
    }
    for (size_t i = 0; i < scan->count; i++) {
        take_answer(lan, &scan->answers[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lan->count; i++) {
        if (lan->sightings[i].scans_missed <= SCANS_MISSED_LIMIT) {
            lan->games[kept] = describe(&lan->sightings[i].answer);
            lan->sightings[kept++] = lan->sightings[i];
        }
    }
    lan->count = kept;
}

size_t lan_poll(Lan *lan, Micros now, const LanGame **games) {
    if (lan == NULL) {
        *games = NULL;
        return 0;
    }
    const LanScan *scan = async_task_result(lan->scan);
    if (scan != NULL) {
        take_scan(lan, scan);
        async_task_drop(&lan->scan);
    }
    if (lan->scan == NULL && now >= lan->scan_due_us) {
        lan->scan = lan_scan_start(0);
        lan->scan_due_us = now + SECOND;
    }
    *games = lan->games;
    return lan->count;
}
