/* An invitation is a room's invite as a friend is sent it: at the server's public addresses where
 * it has them, and in both spellings where it has the page. */
#pragma once

#include "client/online/connection.h"
#include "client/online/hosting.h"

/* Completes an invitation whose `invite` and `reach` are for the address that this client knows. */
void invitation_publish(Invitation *invitation, const ServerAddresses *addresses);
/* Moves a hosted game's invitation to the player's public address, unless it works from anywhere as
 * it is or that address has no host. Without a port, it takes the one that the game is hosted on.
 * An https address moves only the web link. */
void invitation_use_public_address(Invitation *invitation, const Invite *address);
/* Moves a hosted game's web link to its tunnel. The invitation is unsettled while that is opening.
 */
void invitation_use_tunnel(Invitation *invitation, const TunnelStatus *tunnel);
/* The invitation to the private room that the connection has joined. False if there is none. */
bool invitation_from_connection(const Connection *connection, Invitation *invitation);

/* The one link to copy, share and show as a QR code: the web link if there is one. */
void invitation_url(const Invitation *invitation, char text[INVITE_SIZE]);
/* Prints the pong:// invite, and then the web link on a line of its own. Without a web link, a
 * game that hosts says why on standard error. */
void invitation_print(const Invitation *invitation);
/* Says on standard error why a tunnel has stopped. */
void invitation_print_tunnel_failure(TunnelState state, const char *last_log_line);
