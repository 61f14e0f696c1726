/* The server inside a game that hosts a friend, on a thread of its own, with one room. */
#pragma once

#include "client/online/failure.h"
#include "client/online/reach.h"
#include "client/online/router.h"
#include "client/online/tunnel.h"
#include "shared/net/web_options.h"
#include "shared/protocol/secret.h"

typedef struct HostingOptions {
    uint16_t port;        /* 0 for the default port or, if that is taken, one of the next few */
    bool ask_router;      /* to open the port */
    Name name;            /* in the list of games on the local network */
    Level level;          /* of the computer */
    const char *password; /* NULL or empty for none */
    Invite public_url;    /* as in WebOptions, as are the proxies */
    TrustedProxies proxies;
} HostingOptions;

/* Why browsers cannot join a game that hosts. */
typedef enum WebFault { WEB_FINE, WEB_PORT_TAKEN, WEB_NO_PAGE, WEB_ROUTER_UDP_ONLY } WebFault;

/* What to send to a friend. It changes when the router or the tunnel answers, so keep polling. */
typedef struct Invitation {
    Invite invite;
    bool has_web; /* browsers can join too, by `web`: see invitation.h */
    Invite web;
    WebFault web_fault;
    Reach reach;
    bool address_by_hand; /* the player gave it, and forwards the port or runs a tunnel */
    bool settled;         /* nothing is being waited for: print and copy it now */
    uint16_t local_port;  /* the one to forward by hand */
    RouterStatus router;  /* ROUTER_NONE if it was not asked */
    TunnelState tunnel;
    bool tunnel_would_help; /* none is running, and it would let more friends in */
} Invitation;

typedef struct Hosting Hosting;

/* NULL, with a failure, if the port is in use or the server cannot start. */
Hosting *hosting_start(const HostingOptions *options, Failure *failure);
/* Tells any guest that the game is over, and closes the router's port and the tunnel. NULL is
 * harmless. */
void hosting_stop(Hosting *hosting);

/* Where the host's own connection goes, and how it shows that it is the host's: the `server` and
 * `join.owner_key` of its ConnectionOptions. */
Invite hosting_own_invite(const Hosting *hosting);
Token hosting_own_token(const Hosting *hosting);
/* Starts a tunnel, unless one is running or there is no page to offer through it. Call it only
 * when the player asks, since another company then carries the traffic. */
void hosting_open_tunnel(Hosting *hosting);
/* The setting public_address, which may be empty. Invites carry it if they would otherwise work
 * only nearby. */
void hosting_set_public_address(Hosting *hosting, const char *address);
/* Never blocks. Call it on every frame, since it also looks after the tunnel. */
Invitation hosting_invite(Hosting *hosting);
