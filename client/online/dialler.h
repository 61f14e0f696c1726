/* Gets an open link to one server, as often as it is asked to. It tries the server's routes side by
 * side, takes the first that opens, and after the first link accepts no other identity. */
#pragma once

#include "client/online/failure.h"
#include "client/online/routes.h"
#include "shared/net/link.h"

/* Dialling by one route. */
typedef struct Attempt {
    Link *link; /* NULL when none is under way */
    LinkState state;
    Micros state_since_us;
    Micros not_before_us;
    int wrong_answers; /* in a row: another version or identity */
} Attempt;

typedef struct Dialler {
    Invite server;        /* gains the fingerprint of the first link, if it had none */
    TransportDialler via; /* the only route, if it is set */
    bool has_password;
    PasswordKey password;
    Routes routes;
    NetAddress address; /* by which the latest link was opened */
    bool on_fallback;   /* and whether that was the WebSocket, for want of UDP */
    bool answered;
    bool blocked_by_proxy;     /* as the latest attempt found */
    ServerInfo info;           /* from the latest answer */
    ServerAddresses addresses; /* from the latest link, which proved them */
    bool met;                  /* a link has been handed over */

    bool dialling;
    Micros began_us, answered_us; /* of this round of attempts */
    Attempt attempts[ROUTE_LIMIT];
    Failure wrong_server; /* the latest wrong answer, to report if no other route works */
    Micros wrong_server_us;

    bool probing; /* this round is dialler_probe's */
    Micros next_probe_us;
    int returns; /* from the fallback to UDP */
} Dialler;

/* The password may be NULL or empty, and `via` all zero. */
void dialler_start(Dialler *dialler, const Invite *server, const char *password,
                   TransportDialler via);
/* Takes over the routes and the identity that another has found for the same server. */
void dialler_copy_findings(Dialler *dialler, const Dialler *other);

/* Call on every frame while a link is wanted. Gives an open link, which is then the caller's, or
 * NULL. It tries until it is told to hang up, unless the server's name or answer rules that out:
 * then it sets `failure`. `round_trip_us` may be a guess, and `has_seat` only words a failure. */
Link *dialler_poll(Dialler *dialler, Micros round_trip_us, bool has_seat, Micros now,
                   Failure *failure);
/* Call on every frame while the link works. If that is the fallback, this tries UDP now and then,
 * and gives a link to change to. It does both only while the game is `between_points`. */
Link *dialler_probe(Dialler *dialler, Micros round_trip_us, bool between_points, Micros now);
/* Abandons the attempts under way, and frees all that the dialler holds. It can be polled again. */
void dialler_hang_up(Dialler *dialler);
/* Says why a first link has not opened, for a caller that has stopped waiting. */
void dialler_explain_silence(const Dialler *dialler, Failure *failure);
