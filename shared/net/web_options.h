/* How a server serves the page and its WebSocket. */
#pragma once

#include "shared/base/ip.h"
#include "shared/protocol/invite.h"

enum { TRUSTED_PROXY_LIMIT = 32, HEADER_NAME_SIZE = 64 };

typedef struct TrustedProxies {
    int count;
    IpRange each[TRUSTED_PROXY_LIMIT];
} TrustedProxies;

typedef struct WebOptions {
    bool enabled;
    Invite public_url;      /* where players open the page; its host is empty if it is not known */
    TrustedProxies proxies; /* whose X-Forwarded headers are believed */
    /* Where they give the player's address, if not in X-Forwarded-For. */
    char address_header[HEADER_NAME_SIZE];
    bool local_ipv6_only; /* refuses IPv6 peers from beyond this machine's own network */
} WebOptions;

bool is_trusted_proxy(const TrustedProxies *proxies, Ip ip);

/* Read the options that pong-server and pong --host share, into an Invite and a TrustedProxies.
 * Each returns NULL, or a sentence that names the cause and what to do. */
const char *web_parse_public_url(const char *text, void *url);
const char *web_parse_trusted_proxies(const char *text, void *proxies);
/* Into a WebOptions.address_header. */
const char *web_parse_address_header(const char *text, void *name);

#define PUBLIC_URL_HELP "Where players open the page, behind a proxy or tunnel"
#define TRUSTED_PROXY_HELP "The proxies whose X-Forwarded-For header is believed"
