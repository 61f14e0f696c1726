#include "client/online/hosting.h"

#include "client/online/hosting_store.h"
#include "client/online/invitation.h"
#include "client/online/lan_scan.h"
#include "client/storage/host_secrets.h"
#include "server/server.h"
#include "shared/os/os.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* 32 people and a big screen, which a home's uplink carries with ease. */
enum { HOSTED_CLIENTS = 33 };

/* The invite follows a machine that moves to another network. */
static const Micros ADDRESS_AGE_LIMIT_US = 2 * SECOND;

struct Hosting {
    Server *server;
    /* Opened once the port is ours, and before the host can join. Only that join opens the room, so
     * no storage hook runs earlier. */
    HostingStore *_Atomic store;
    Router *router; /* NULL if it was not asked */
    Tunnel *tunnel; /* NULL if it was not asked for */
    TunnelStatus tunnel_status;
    Invite public_address; /* from the settings; its host is empty if there is none */
    Invite public_url;     /* from the options, as are the proxies */
    TrustedProxies proxies;
    Ip local_ip;
    Micros local_ip_stale_us;
    char folder[OS_PATH_SIZE]; /* empty if there is no home */
    int port;
    Token host_token;
    HostSecrets secrets; /* the server's thread changes the code and key, under the lock */
    bool secrets_saved;
    pthread_mutex_t lock;
};

static void keep_records(void *context, const SavedRecord *records, int count) {
    hosting_store_keep_records(((Hosting *)context)->store, records, count);
}

static Lookup find_invite(void *context, const RoomKey *key, SavedInvite *invite, TableRow **rows) {
    (void)key;
    return hosting_store_find_invite(((Hosting *)context)->store, invite, rows);
}

static bool is_saving(void *context) {
    return hosting_store_is_saving(((Hosting *)context)->store);
}

static int64_t calendar_s(void) {
    return time(NULL);
}

/* It writes the host file on the server's thread, but only for a first or a new invite. */
static void keep_invite(void *context, const SavedInvite *invite, bool is_new) {
    (void)is_new;
    Hosting *hosting = context;
    hosting_store_keep_invite(hosting->store, invite);
    if (hosting->secrets_saved && room_key_equal(&invite->key, &hosting->secrets.key)) {
        return;
    }
    pthread_mutex_lock(&hosting->lock);
    hosting->secrets.code = invite->code;
    hosting->secrets.key = invite->key;
    pthread_mutex_unlock(&hosting->lock);
    hosting->secrets_saved = hosting->folder[0] != '\0' &&
                             host_secrets_save(hosting->folder, hosting->port, &hosting->secrets);
}

static Server *start_on_port(Hosting *hosting, ServerOptions server, int port, ServerError *error) {
    HostSecrets *secrets = &hosting->secrets;
    hosting->port = port;
    hosting->secrets_saved =
        hosting->folder[0] != '\0' && host_secrets_load(hosting->folder, port, secrets);
    if (!hosting->secrets_saved) {
        secure_random(secrets, sizeof *secrets);
        secrets->code = 1 + secrets->code % ((1U << ROOM_CODE_BITS) - 1);
    }
    IdentitySeed identity;
    memcpy(&identity, secrets->identity_seed, sizeof identity);
    server.identity = &identity;
    server.address.port = (uint16_t)port;
    server.lobby.hosted_code = secrets->code;
    server.lobby.hosted_key = secrets->key;
    server.lobby.storage = (LobbyStorage){.context = hosting,
                                          .keep_records = keep_records,
                                          .keep_invite = keep_invite,
                                          .find_invite = find_invite,
                                          .is_saving = is_saving,
                                          .calendar_s = calendar_s,
                                          .tables_only = true};
    Server *started = server_start(&server, error);
    if (started == NULL) {
        return NULL;
    }
    hosting->store = hosting_store_open(hosting->folder, port);
    if (hosting->store == NULL) {
        server_close(started);
        error->fault = SERVER_NO_RESOURCES;
        return NULL;
    }
    return started;
}

static Server *start_server(Hosting *hosting, const HostingOptions *options, ServerError *error) {
    if (!os_user_folder(OS_DATA_FOLDER, hosting->folder)) {
        hosting->folder[0] = '\0';
    }
    hosting->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    secure_random(&hosting->host_token, sizeof hosting->host_token);
    const ServerOptions server = {.web = {.enabled = true,
                                          .public_url = options->public_url,
                                          .proxies = options->proxies,
                                          .local_ipv6_only = !options->ask_router},
                                  .name = options->name,
                                  .password = options->password,
                                  .lobby.max_players = HOSTED_CLIENTS,
                                  .lobby.max_per_address = HOSTED_CLIENTS,
                                  .lobby.level = options->level,
                                  .lobby.hosted = true,
                                  .lobby.host_token = hosting->host_token};
    const int first = options->port != 0 ? options->port : DEFAULT_PORT;
    const int last = options->port != 0 ? options->port : DEFAULT_PORT + LAN_SCAN_PORTS - 1;
    for (int port = first;; port++) {
        Server *started = start_on_port(hosting, server, port, error);
        if (started != NULL || error->fault != SERVER_PORT_IN_USE || port == last) {
            return started;
        }
    }
}

Hosting *hosting_start(const HostingOptions *options, Failure *failure) {
    ServerError error = {.fault = SERVER_NO_RESOURCES};
    Hosting *hosting = calloc(1, sizeof *hosting);
    if (hosting == NULL || (hosting->server = start_server(hosting, options, &error)) == NULL) {
        *failure = (Failure){.kind = FAILURE_SYSTEM};
        if (error.fault == SERVER_PORT_IN_USE || error.fault == SERVER_PORT_FORBIDDEN) {
            failure->kind =
                error.fault == SERVER_PORT_IN_USE ? FAILURE_PORT_IN_USE : FAILURE_PORT_FORBIDDEN;
            failure->server.port = options->port != 0 ? options->port : DEFAULT_PORT;
        }
        free(hosting);
        return NULL;
    }
    hosting->public_url = options->public_url;
    hosting->proxies = options->proxies;
    if (options->ask_router) {
        hosting->router = router_open((RouterOptions){
            .port = server_port(hosting->server), .tcp = server_web(hosting->server)->listening});
    }
    return hosting;
}

void hosting_stop(Hosting *hosting) {
    if (hosting != NULL) {
        server_close(hosting->server); /* first, so that guests are told before the port closes */
        hosting_store_close(hosting->store);
        tunnel_close(hosting->tunnel);
        router_close(hosting->router);
        free(hosting);
    }
}

static Invite invite_at(const Hosting *hosting, Ip ip) {
    Invite invite = {.port = server_port(hosting->server),
                     .has_code = true,
                     .has_fingerprint = true,
                     .fingerprint = server_fingerprint(hosting->server)};
    pthread_mutex_t *lock = (pthread_mutex_t *)&hosting->lock;
    pthread_mutex_lock(lock);
    invite.code = hosting->secrets.code;
    invite.key = hosting->secrets.key;
    pthread_mutex_unlock(lock);
    address_format_ip(ip, invite.host);
    return invite;
}

Invite hosting_own_invite(const Hosting *hosting) {
    return invite_at(hosting, ip_loopback());
}

Token hosting_own_token(const Hosting *hosting) {
    return hosting->host_token;
}

/* The address on the default route, unless that is a VPN's, which a friend in the
 * same home cannot use. Two machines and a cable have no default route at all. */
static Ip find_local_ip(void) {
    enum { INTERFACES = 32 };
    OsInterface interfaces[INTERFACES];
    const size_t count = os_interfaces(interfaces, INTERFACES);
    const Ip routed = os_default_address();
    Ip on_a_lan = {0};
    for (size_t i = 0; i < count; i++) {
        const bool is_better = ip_is_any(on_a_lan) || ip_equal(interfaces[i].address, routed);
        if (is_better && !ip_is_any(interfaces[i].broadcast)) {
            on_a_lan = interfaces[i].address;
        }
    }
    if (ip_is_any(routed)) {
        return ip_is_any(on_a_lan) ? ip_loopback() : on_a_lan;
    }
    return ip_is_any(on_a_lan) || reach_of_ip(routed) == REACH_INTERNET ? routed : on_a_lan;
}

/* Tells the server which page may open its WebSocket, and whose word to take for a guest's address.
 * cloudflared connects from loopback, but so can any program on this machine, so loopback is
 * believed only while our own tunnel runs. */
static void update_proxy(Hosting *hosting) {
    TrustedProxies proxies = hosting->proxies;
    if (tunnel_is_running(hosting->tunnel_status.state) && proxies.count < TRUSTED_PROXY_LIMIT) {
        proxies.each[proxies.count++] = (IpRange){ip_loopback(), 8 * sizeof(Ip)};
    }
    const Invite *url = &hosting->public_url;
    if (url->host[0] == '\0' && invite_needs_web_url(&hosting->public_address)) {
        url = &hosting->public_address;
    }
    server_set_proxy(hosting->server, url, &proxies);
}

void hosting_open_tunnel(Hosting *hosting) {
    if (tunnel_is_running(hosting->tunnel_status.state) || !server_web(hosting->server)->has_page) {
        return;
    }
    hosting->tunnel_status = (TunnelStatus){.state = TUNNEL_OPENING};
    update_proxy(hosting); /* first, so that no guest arrives before their address is believed */
    tunnel_close(hosting->tunnel);
    hosting->tunnel = tunnel_open(server_port(hosting->server), os_now_us());
}

void hosting_set_public_address(Hosting *hosting, const char *address) {
    Invite parsed;
    if (invite_read_address(address, &parsed) != INVITE_GOOD) {
        parsed = (Invite){0};
    }
    if (!invite_same_server(&parsed, &hosting->public_address)) {
        hosting->public_address = parsed;
        update_proxy(hosting);
    }
}

static void follow_tunnel(Hosting *hosting, Micros now) {
    const bool was_running = tunnel_is_running(hosting->tunnel_status.state);
    hosting->tunnel_status = tunnel_step(hosting->tunnel, now);
    if (was_running && !tunnel_is_running(hosting->tunnel_status.state)) {
        update_proxy(hosting);
        invitation_print_tunnel_failure(hosting->tunnel_status.state,
                                        tunnel_last_log_line(hosting->tunnel));
    }
}

Invitation hosting_invite(Hosting *hosting) {
    const Micros now = os_now_us();
    follow_tunnel(hosting, now);
    if (now >= hosting->local_ip_stale_us) {
        hosting_store_tick(hosting->store);
        hosting->local_ip = find_local_ip();
        hosting->local_ip_stale_us = now + ADDRESS_AGE_LIMIT_US;
    }
    Invitation result = {.invite = invite_at(hosting, hosting->local_ip),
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
    invitation_publish(&result, &web->addresses);
    if (!web->has_page) {
        result.web_fault = web->listening ? WEB_NO_PAGE : WEB_PORT_TAKEN;
    } else if (result.has_web && result.router.state == ROUTER_OPENED && !result.router.tcp_open &&
               web->addresses.public_url[0] == '\0') {
        result.has_web = false;
        result.web_fault = WEB_ROUTER_UDP_ONLY;
    }
    invitation_use_public_address(&result, &hosting->public_address);
    if (web->has_page) {
        invitation_use_tunnel(&result, &hosting->tunnel_status);
    }
    return result;
}
