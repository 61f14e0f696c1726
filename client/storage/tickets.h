/* The tickets that servers with a password have given this player, each with the server's address
 * and fingerprint. Failures are silent: the player is then asked for the password again.
 *
 * `folder` is the user's data folder. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/ticket.h"

/* Looks by fingerprint if `server` has one. Otherwise it looks by address, and gives `server` the
 * ticket's fingerprint, so that the ticket goes to no other. */
bool ticket_find(const char *folder, Invite *server, Ticket *ticket);
/* `server` has its fingerprint. Replaces any other ticket for that address. */
void ticket_keep(const char *folder, const Invite *server, const Ticket *ticket);
/* Erases all that ticket_find could find. */
void ticket_forget(const char *folder, const Invite *server);
