/* What this copy of the game shows a server, and what it keeps of the server's answer: the player's
 * secret, a ticket in place of the password, the key to a room, and the note of the seat. */
#pragma once

#include "client/online/connection.h"

/* Starts as all zero. */
typedef struct Credentials {
    SeatNote note;
    PlayerSecret first; /* the installation's, or one for this run if that cannot be kept */
    PlayerSecret own;   /* this copy's */
    /* Saving blocks on the disk, so each of these is saved only when it has changed. */
    Ticket saved_ticket;
    Token saved_owner_key;
} Credentials;

/* Completes the options for dialling `options->server`. They then point into `credentials`.
 * `folder` is the user's data folder, or NULL if there is none. */
void credentials_show(Credentials *credentials, const char *folder, ConnectionOptions *options);
/* Call on every frame while the connection has joined. */
void credentials_keep(Credentials *credentials, const char *folder, const Connection *connection);
/* From now on this copy is another player. */
void credentials_become_next(Credentials *credentials, const char *folder);
