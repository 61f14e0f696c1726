/* Gets an open link to one server, as often as it is asked to. It looks up the name and stretches
 * the password off the calling thread, and after the first link accepts no other identity. */
#pragma once

#include "client/online/failure.h"
#include "shared/net/link.h"
#include "shared/os/async_task.h"

typedef struct Dialler {
    Invite server;  /* gains the fingerprint of the first link, if it had none */
    char *password; /* NULL for none */
    bool has_token; /* which gets in without a password */
    bool resolved;
    NetAddress address;
    bool answered;
    ServerInfo info;   /* from the latest answer */
    bool met;          /* a link has been handed over */
    int wrong_answers; /* in a row */
    bool has_key;
    PasswordKey key;

    Link *link; /* the attempt under way */
    LinkState state;
    Micros state_since_us;
    AsyncTask *lookup, *stretch, *scan;
} Dialler;

/* An open link, which is now the caller's. */
typedef struct Dialled {
    Link *link;
    bool has_proof;
    Proof proof;
} Dialled;

/* False when memory runs out. The password is copied, and may be NULL. */
bool dialler_start(Dialler *dialler, const Invite *server, const char *password, bool has_token);
/* Takes over the address, identity and key that another has found for the same server. */
void dialler_copy_findings(Dialler *dialler, const Dialler *other);
void dialler_stop(Dialler *dialler);

/* Call on every frame while a link is wanted. It tries until it is told to hang up, unless the
 * server's name or answer rules that out: then it sets `failure`. `round_trip_us` may be a guess.
 */
Dialled dialler_poll(Dialler *dialler, Micros round_trip_us, Micros now, Failure *failure);
/* Abandons the attempt under way. */
void dialler_hang_up(Dialler *dialler);
