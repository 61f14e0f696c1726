/* A public https address for a hosted game, from behind any NAT: one of Cloudflare's quick tunnels,
 * which need no account. The program cloudflared makes it, and runs as the game's child. */
#pragma once

#include "shared/base/micros.h"
#include "shared/protocol/invite.h"

/* The command or the page that installs cloudflared. */
#ifdef _WIN32
#define TUNNEL_INSTALLER "winget install --id Cloudflare.cloudflared"
#else
#define TUNNEL_INSTALLER "https://github.com/cloudflare/cloudflared/releases/latest"
#endif

enum { TUNNEL_LOG_LINE_SIZE = 200 };

typedef enum TunnelState {
    TUNNEL_OFF, /* it has not been asked for */
    TUNNEL_OPENING,
    TUNNEL_OPEN,
    TUNNEL_RECONNECTING, /* it was open, and keeps its address if it comes back */
    /* These three are final, and cloudflared is not running. */
    TUNNEL_MISSING, /* cloudflared is not installed */
    TUNNEL_REFUSED, /* it never opened */
    TUNNEL_LOST,    /* it was open */
} TunnelState;

typedef struct TunnelStatus {
    TunnelState state;
    Invite page; /* its address, while tunnel_has_address */
} TunnelStatus;

typedef struct Tunnel Tunnel;

/* Starts a tunnel to this TCP port on loopback. NULL if there is no memory, which the other calls
 * treat as TUNNEL_OFF. */
Tunnel *tunnel_open(uint16_t port, Micros now);
/* Ends cloudflared. NULL is harmless. */
void tunnel_close(Tunnel *tunnel);

/* Never blocks. Call it on every frame. */
TunnelStatus tunnel_step(Tunnel *tunnel, Micros now);
/* The last line that cloudflared printed, in its own words, which usually says why it failed. */
const char *tunnel_last_log_line(const Tunnel *tunnel);

static inline bool tunnel_has_address(TunnelState state) {
    return state == TUNNEL_OPEN || state == TUNNEL_RECONNECTING;
}

static inline bool tunnel_is_running(TunnelState state) {
    return state == TUNNEL_OPENING || tunnel_has_address(state);
}
