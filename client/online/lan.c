#include "client/online/lan.h"

#include "client/online/sweep.h"
#include "shared/net/secrets.h"

#include <stdlib.h>

/* A game stays listed through two lost answers, so that a row does not blink. */
enum { SWEEPS_MISSED_LIMIT = 2 };

typedef struct Sighting {
    Answer answer;
    int sweeps_missed;
} Sighting;

struct Lan {
    Chore *sweep;
    Micros sweep_due_us;
    size_t count;
    Sighting sightings[LAN_GAMES_LIMIT];
    LanGame games[LAN_GAMES_LIMIT];
};

Lan *lan_open(void) {
    return calloc(1, sizeof(Lan));
}

void lan_close(Lan *lan) {
    if (lan != NULL) {
        chore_drop(&lan->sweep);
        free(lan);
    }
}

/* A server answers once for each network that it shares with this machine. */
static bool same_game(const Answer *a, const Answer *b) {
    return address_equal(a->from, b->from) ||
           (a->server.protocol == PROTOCOL_VERSION &&
            fingerprint_equal(&a->server.fingerprint, &b->server.fingerprint));
}

/* A row keeps its address for as long as that answers. Loopback comes last, because it would make
 * an invite that works for nobody else. */
static bool should_replace(const Sighting *known, const Answer *answer) {
    const uint32_t loopback = address_loopback();
    return address_equal(known->answer.from, answer->from) || known->sweeps_missed > 1 ||
           (known->answer.from.ip == loopback && answer->from.ip != loopback);
}

static void take_answer(Lan *lan, const Answer *answer) {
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

static LanGame describe(const Answer *answer) {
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

static void take_sweep(Lan *lan, const Sweep *sweep) {
    for (size_t i = 0; i < lan->count; i++) {
        lan->sightings[i].sweeps_missed++;
    }
    for (size_t i = 0; i < sweep->count; i++) {
        take_answer(lan, &sweep->answers[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < lan->count; i++) {
        if (lan->sightings[i].sweeps_missed <= SWEEPS_MISSED_LIMIT) {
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
    const Sweep *sweep = chore_result(lan->sweep);
    if (sweep != NULL) {
        take_sweep(lan, sweep);
        chore_drop(&lan->sweep);
    }
    if (lan->sweep == NULL && now >= lan->sweep_due_us) {
        lan->sweep = sweep_start(0);
        lan->sweep_due_us = now + SECOND;
    }
    *games = lan->games;
    return lan->count;
}
