/* A room's invite as it is offered to a friend: at the server's public addresses where it has them,
 * and in both spellings where it has the page. */
#pragma once

#include "client/online/connection.h"
#include "client/online/hosting.h"

/* Completes an offer whose `invite` and `reach` are for the address that this client knows. */
void offer_publish(HostingInvite *offer, const ServerAddresses *addresses);
/* Moves a hosted game's offer to the player's public address, unless it works from anywhere as it
 * is or that address has no host. Without a port, it takes the one that the game is hosted on. An
 * https address moves only the web link. */
void offer_use_public_address(HostingInvite *offer, const Invite *address);
/* Moves a hosted game's web link to its tunnel. The offer is unsettled while that is opening. */
void offer_use_tunnel(HostingInvite *offer, const TunnelStatus *tunnel);
/* The offer of the private room that the connection has joined. False if there is none. */
bool offer_from_connection(const Connection *connection, HostingInvite *offer);

/* The one link to copy, share and show as a QR code: the web link if there is one. */
void offer_link(const HostingInvite *offer, char text[INVITE_SIZE]);
/* Prints the pong:// invite, and then the web link on a line of its own. Without a web link, a
 * game that hosts says why on standard error. */
void offer_print(const HostingInvite *offer);
/* Says on standard error why a tunnel has stopped. */
void offer_print_tunnel_failure(TunnelState state, const char *last_log_line);
