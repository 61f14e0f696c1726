#include "client/online/hosting.h"

#include "client/online/lan_scan.h"
#include "client/online/offer.h"
#include "server/server.h"
#include "shared/os/os.h"

#include <stdlib.h>
#include <string.h>

/* Two seats, and as many spectators as a home's uplink carries with ease. */
enum { HOSTED_PLAYERS = 32 };

/* The invite follows a machine that moves to another network. */
static const Micros ADDRESS_AGE_LIMIT_US = 2 * SECOND;

struct Hosting {
    Server *server;
    Router *router; /* NULL if it was not asked */
    Ip local_ip;
    Micros local_ip_stale_us;
};

static Server *start_server(const HostingOptions *options, ServerError *error) {
    ServerOptions server = {.web = {.enabled = true,
                                    .public_url = options->public_url,
                                    .proxies = options->proxies,
                                    .local_ipv6_only = !options->ask_router},
                            .name = options->name,
                            .password = options->password,
                            .lobby.max_players = HOSTED_PLAYERS,
                            .lobby.max_per_address = HOSTED_PLAYERS / 2,
                            .lobby.level = options->level,
                            .lobby.hosted = true};
    const int first = options->port != 0 ? options->port : DEFAULT_PORT;
    const int last = options->port != 0 ? options->port : DEFAULT_PORT + LAN_SCAN_PORTS - 1;
    for (int port = first;; port++) {
        server.address.port = (uint16_t)port;
        Server *started = server_start(&server, error);
        if (started != NULL || error->fault != SERVER_PORT_IN_USE || port == last) {
            return started;
        }
    }
}

Hosting *hosting_start(const HostingOptions *options, Failure *failure) {
    ServerError error = {.text = "Out of memory. Close some programs, and try again."};
    Hosting *hosting = calloc(1, sizeof *hosting);
    if (hosting == NULL || (hosting->server = start_server(options, &error)) == NULL) {
        failure_set(failure, FAILURE_SYSTEM, "%s", error.text);
        free(hosting);
        return NULL;
    }
    if (options->ask_router) {
        hosting->router = router_open((RouterOptions){
            .port = server_port(hosting->server), .tcp = server_web(hosting->server)->listening});
    }
    return hosting;
}

void hosting_stop(Hosting *hosting) {
    if (hosting != NULL) {
        server_close(hosting->server); /* first, while its farewell can still get out */
        router_close(hosting->router);
        free(hosting);
    }
}

static Invite invite_at(const Hosting *hosting, Ip ip) {
    Invite invite = {.port = server_port(hosting->server),
                     .has_code = true,
                     .code = server_room_code(hosting->server),
                     .has_fingerprint = true,
                     .fingerprint = server_fingerprint(hosting->server)};
    address_format_ip(ip, invite.host);
    return invite;
}

Invite hosting_own_invite(const Hosting *hosting) {
    return invite_at(hosting, ip_loopback());
}

/* The address on the default route, unless that is a tunnel such as a VPN, which a friend in the
 * same home cannot use. Two machines and a cable have no default route at all. */
static Ip find_local_ip(void) {
    enum { INTERFACES = 32 };
    OsInterface interfaces[INTERFACES];
    const size_t count = os_interfaces(interfaces, INTERFACES);
    uint32_t routed = 0;
    const bool has_route = os_default_address(&routed);
    for (size_t i = 0; i < count; i++) {
        if (has_route && interfaces[i].address == routed) {
            return ip_from_s_addr(routed);
        }
    }
    const bool is_public = has_route && reach_of_ip(ip_from_s_addr(routed)) == REACH_INTERNET;
    if (count > 0 && !is_public) {
        return ip_from_s_addr(interfaces[0].address);
    }
    return has_route ? ip_from_s_addr(routed) : ip_loopback();
}

HostingInvite hosting_invite(Hosting *hosting) {
    const Micros now = os_now_us();
    if (now >= hosting->local_ip_stale_us) {
        hosting->local_ip = find_local_ip();
        hosting->local_ip_stale_us = now + ADDRESS_AGE_LIMIT_US;
    }
    HostingInvite result = {.invite = invite_at(hosting, hosting->local_ip),
                            .local_port = server_port(hosting->server),
                            .router = router_status(hosting->router)};
    if (result.router.state == ROUTER_OPENED) {
        memcpy(result.invite.host, result.router.public_address,
               sizeof result.router.public_address);
        result.invite.port = result.router.public_port;
    }
    result.settled = result.router.state != ROUTER_ASKING;
    result.reach = reach_of(result.invite.host);
    const ServerWeb *web = server_web(hosting->server);
    offer_publish(&result, &web->addresses);
    result.web_problem = web->problem[0] != '\0' ? web->problem : NULL;
    if (result.has_web && result.router.state == ROUTER_OPENED && !result.router.tcp_open &&
        web->addresses.public_url[0] == '\0') {
        result.has_web = false;
        result.web_problem = "Browsers cannot join, since your router opened the port for UDP and "
                             "not for TCP.";
    }
    return result;
}
