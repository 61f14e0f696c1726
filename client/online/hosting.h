/* The server inside a game that hosts a friend, on a thread of its own, with one room. */
#pragma once

#include "client/online/failure.h"
#include "client/online/reach.h"
#include "client/online/router.h"
#include "shared/net/web_options.h"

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

/* What to send to a friend. It changes when the router answers, so keep polling. */
typedef struct HostingInvite {
    Invite invite;
    bool has_web; /* browsers can join too, by `web`: see offer.h */
    Invite web;
    WebFault web_fault;
    const char *web_problem; /* the screens are giving this up for web_fault_text */
    Reach reach;
    bool address_by_hand; /* the player gave it, and forwards the port themselves */
    bool settled;         /* the router has answered, or was not asked: print and copy it now */
    uint16_t local_port;  /* the one to forward by hand */
    RouterStatus router;  /* ROUTER_NONE if it was not asked */
} HostingInvite;

typedef struct Hosting Hosting;

/* NULL, with a failure, if the port is in use or the server cannot start. */
Hosting *hosting_start(const HostingOptions *options, Failure *failure);
/* Tells any guest that the game is over, and closes the router's port. NULL is harmless. */
void hosting_stop(Hosting *hosting);

/* Where the host's own connection goes: ConnectionOptions.server. */
Invite hosting_own_invite(const Hosting *hosting);
/* Never blocks. */
HostingInvite hosting_invite(Hosting *hosting);
