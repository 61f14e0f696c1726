#include "client/online/dialler.h"

#include "client/online/reach.h"
#include "shared/base/minmax.h"

/* A new socket may get through where the last one's path has died. */
static const Micros ANSWER_TIMEOUT_US = 5 * SECOND;
/* After a transport was refused or closed. */
static const Micros RETRY_US = 500 * MILLISECOND;
/* After one of a name's addresses turns out to be another server, the rest get this long. */
static const Micros OTHER_ADDRESSES_US = 2 * SECOND;
static const Micros PROBE_US = 2 * SECOND;
/* It doubles with each return to UDP, in case that lets a handshake through and then no more. */
static const Micros PROBE_GAP_US = 3 * SECOND;

enum { PROBE_GAP_DOUBLINGS = 8 };

void dialler_start(Dialler *dialler, const Invite *server, const char *password,
                   TransportDialler via) {
    *dialler = (Dialler){.server = *server, .via = via};
    dialler->has_password = password != NULL && password[0] != '\0';
    if (dialler->has_password) {
        dialler->password = password_key(password);
    }
    if (via.dial != NULL) {
        dialler->routes = (Routes){.state = ROUTES_FOUND, .each = {{.via = via}}};
    }
}

void dialler_copy_findings(Dialler *dialler, const Dialler *other) {
    dialler->server = other->server;
    dialler->address = other->address;
    dialler->routes = other->routes;
    dialler->routes.lookup = dialler->routes.scan = NULL;
}

static void abandon(Attempt *attempt) {
    link_close(attempt->link);
    attempt->link = NULL;
}

void dialler_hang_up(Dialler *dialler) {
    for (int i = 0; i < ROUTE_LIMIT; i++) {
        abandon(&dialler->attempts[i]);
        dialler->attempts[i] = (Attempt){0};
    }
    routes_rest(&dialler->routes);
    dialler->dialling = dialler->probing = false;
    dialler->wrong_server.kind = FAILURE_NONE;
}

void dialler_explain_silence(const Dialler *dialler, Failure *failure) {
    const Invite *server = &dialler->server;
    *failure =
        (Failure){FAILURE_NO_ANSWER, *server, .by_tcp = dialler->routes.each[0].address.port == 0};
    if (dialler->wrong_server.kind != FAILURE_NONE) {
        *failure = dialler->wrong_server;
    } else if (dialler->routes.state != ROUTES_FOUND) {
        failure->kind = FAILURE_LOOKUP_SILENT;
    } else if (dialler->blocked_by_proxy) {
        failure->kind = FAILURE_BLOCKED_BY_PROXY;
    } else if (dialler->answered) {
        failure->kind = FAILURE_NO_WAY_THROUGH;
    } else if (server->has_code && reach_of(server->host) == REACH_NETWORK) {
        /* Homes use the same few ranges, so the address does not show whose network this is. */
        failure->kind = FAILURE_OTHER_NETWORK;
    }
}

static void note_wrong_server(Dialler *dialler, LinkState state, bool has_seat, Micros now) {
    Failure *failure = &dialler->wrong_server;
    if (failure->kind == FAILURE_NONE) {
        dialler->wrong_server_us = now;
    }
    *failure = (Failure){state == LINK_WRONG_VERSION ? FAILURE_VERSION : FAILURE_OTHER_SERVER,
                         dialler->server, .had_seat = has_seat, .protocol = dialler->info.protocol};
    memcpy(failure->version, dialler->info.version, sizeof failure->version);
}

/* The reply to a query is not signed, so one wrong answer alone does not end a match. */
static bool is_ruled_out(const Dialler *dialler, const Attempt *attempt) {
    return attempt->wrong_answers >= (dialler->met ? 2 : 1);
}

static bool has_address_left(const Dialler *dialler) {
    const Route *routes = dialler->routes.each;
    for (int i = 0; i < ROUTE_LIMIT; i++) {
        bool left = routes[i].via.dial != NULL;
        for (int other = 0; other < ROUTE_LIMIT; other++) {
            left &= !is_ruled_out(dialler, &dialler->attempts[other]) ||
                    !address_equal(routes[i].address, routes[other].address);
        }
        if (left) {
            return true;
        }
    }
    return false;
}

static void begin_attempts(Dialler *dialler, Micros now, Failure *failure) {
    const Invite *server = &dialler->server;
    for (int i = 0; i < ROUTE_LIMIT; i++) {
        const Route *route = &dialler->routes.each[i];
        Attempt *attempt = &dialler->attempts[i];
        /* While one route answers, the later ones keep waiting. */
        if (route->via.dial == NULL || attempt->link != NULL || is_ruled_out(dialler, attempt) ||
            (route->fallback && dialler->probing) || now < attempt->not_before_us ||
            now - dialler->answered_us < route->delay_us) {
            continue;
        }
        attempt->link = link_open(route->via.dial(route->via.context, server, route->address, now),
                                  server->has_fingerprint ? &server->fingerprint : NULL,
                                  dialler->has_password ? &dialler->password : NULL);
        attempt->state = LINK_DIALLING;
        attempt->state_since_us = now;
        if (attempt->link == NULL) {
            *failure = (Failure){.kind = FAILURE_SYSTEM};
        }
    }
}

static void follow(Dialler *dialler, Attempt *attempt, Micros now) {
    uint8_t unasked[MESSAGE_MAX_BYTES];
    link_receive(attempt->link, unasked, now);
    if (link_state(attempt->link) != attempt->state) {
        attempt->state = link_state(attempt->link);
        attempt->state_since_us = now;
    }
    if (link_server(attempt->link) != NULL) {
        dialler->info = *link_server(attempt->link);
    }
    /* A route that answers and then stalls holds the others back for a second at most. */
    if (attempt->state == LINK_CONNECTING && now - dialler->began_us < SECOND) {
        dialler->answered_us = now;
    }
    dialler->blocked_by_proxy = link_is_blocked_by_proxy(attempt->link);
    dialler->answered |= attempt->state == LINK_CONNECTING || attempt->state == LINK_OPEN;
}

static Link *hand_over(Dialler *dialler, Attempt *attempt) {
    Link *link = attempt->link;
    attempt->link = NULL;
    dialler->server.fingerprint = identity_fingerprint(link_identity(link));
    dialler->server.has_fingerprint = true;
    dialler->address = link_address(link);
    dialler->on_fallback = dialler->routes.each[attempt - dialler->attempts].fallback;
    dialler->addresses = link_server(link)->addresses;
    dialler->met = true;
    dialler_hang_up(dialler);
    return link;
}

/* A server that comes back answers on every route at once, and the fallback may happen to open
 * first. So after a link by a preferred route, it waits for the next query to be answered, and then
 * for that route to open. */
static bool gives_way(const Dialler *dialler, const Attempt *open, Micros waited_us) {
    if (!dialler->met || dialler->on_fallback ||
        !dialler->routes.each[open - dialler->attempts].fallback) {
        return false;
    }
    bool preferred_answers = false;
    for (int i = 0; i < ROUTE_LIMIT; i++) {
        const Attempt *attempt = &dialler->attempts[i];
        preferred_answers |= !dialler->routes.each[i].fallback && attempt->link != NULL &&
                             attempt->state == LINK_CONNECTING;
    }
    return waited_us < (preferred_answers ? SECOND : 2 * DIAL_REPEAT_US);
}

static Link *poll_routes(Dialler *dialler, Micros round_trip_us, bool has_seat, Micros now,
                         Failure *failure) {
    if (!dialler->dialling || dialler->routes.state == ROUTES_LOOKING_UP) {
        dialler->dialling = true;
        dialler->began_us = dialler->answered_us = now;
    }
    if (dialler->via.dial == NULL) {
        routes_update(&dialler->routes, &dialler->server, !dialler->met || dialler->info.hosted,
                      now - dialler->answered_us, now);
    }
    if (dialler->routes.state == ROUTES_UNKNOWN_NAME) {
        *failure = (Failure){FAILURE_UNKNOWN_NAME, .server = dialler->server};
    } else if (dialler->routes.state == ROUTES_NO_RESOURCES) {
        *failure = (Failure){.kind = FAILURE_SYSTEM};
    }
    begin_attempts(dialler, now, failure);
    for (Attempt *attempt = dialler->attempts; attempt < dialler->attempts + ROUTE_LIMIT;
         attempt++) {
        if (attempt->link == NULL) {
            continue;
        }
        follow(dialler, attempt, now);
        const Micros waited_us = now - attempt->state_since_us;
        switch (attempt->state) {
        case LINK_DIALLING:
        case LINK_CONNECTING: /* two round trips and some repeats, unless the path has changed */
            if (waited_us > (attempt->state == LINK_DIALLING ? ANSWER_TIMEOUT_US
                                                             : SECOND + 4 * round_trip_us)) {
                abandon(attempt);
            }
            break;
        case LINK_OPEN:
            if (gives_way(dialler, attempt, waited_us)) {
                break;
            }
            return hand_over(dialler, attempt);
        case LINK_CLOSED:
            abandon(attempt);
            attempt->not_before_us = now + RETRY_US;
            break;
        case LINK_WRONG_VERSION:
        case LINK_WRONG_IDENTITY:
            abandon(attempt);
            attempt->wrong_answers++;
            if (is_ruled_out(dialler, attempt)) {
                note_wrong_server(dialler, attempt->state, has_seat, now);
            }
            break;
        }
    }
    if (dialler->wrong_server.kind != FAILURE_NONE &&
        (!has_address_left(dialler) || now - dialler->wrong_server_us > OTHER_ADDRESSES_US)) {
        *failure = dialler->wrong_server;
    }
    return NULL;
}

Link *dialler_poll(Dialler *dialler, Micros round_trip_us, bool has_seat, Micros now,
                   Failure *failure) {
    dialler->probing = false;
    return poll_routes(dialler, round_trip_us, has_seat, now, failure);
}

Link *dialler_probe(Dialler *dialler, Micros round_trip_us, bool between_points, Micros now) {
    Link *link = NULL;
    if (dialler->probing && (!between_points || now - dialler->began_us > PROBE_US)) {
        dialler_hang_up(dialler);
    } else if (dialler->probing ||
               (dialler->on_fallback && between_points && now >= dialler->next_probe_us)) {
        dialler->probing = true;
        link = poll_routes(dialler, round_trip_us, true, now, &(Failure){0});
        dialler->returns += link != NULL;
        dialler->next_probe_us =
            now + (PROBE_GAP_US << min64(dialler->returns, PROBE_GAP_DOUBLINGS));
    }
    return link;
}
