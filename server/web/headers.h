/* What a request's headers say of who sent it, and to which site. Anyone can write any header, so
 * the X-Forwarded ones count only when the peer is a trusted proxy. */
#pragma once

#include "shared/net/web_options.h"

struct evkeyvalq;

/* Whether any header of that name lists `token` among its comma-separated values, without
 * declining it by q=0. */
bool headers_list(const struct evkeyvalq *headers, const char *name, const char *token);

/* The last address in X-Forwarded-For that is not a trusted proxy's, or else the peer. */
Ip headers_client_ip(const struct evkeyvalq *headers, Ip peer, const TrustedProxies *proxies);

/* The same, unless the options name another header. That must hold one address and nothing else, or
 * the peer's is used: a second value shows that the proxy adds to what the client wrote. */
Ip headers_player_ip(const struct evkeyvalq *headers, Ip peer, const WebOptions *options);

/* Gives a Host header to a request whose proxy has lost it, as nginx does under HTTP/3 when it is
 * told to send $http_host. */
void headers_supply_host(struct evkeyvalq *headers, const WebOptions *options);

/* The scheme, host and port that the client asked for. False if it named no valid host. */
bool headers_site(const struct evkeyvalq *headers, Ip peer, const TrustedProxies *proxies,
                  Invite *site);

/* False if a page of another site made the request. Only browsers send an Origin. */
bool headers_allow_origin(const struct evkeyvalq *headers, Ip peer, const WebOptions *options);
