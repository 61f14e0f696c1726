#include "client/online/offer.h"

#include "client/wording/wording.h"
#include "shared/cli/cli.h"

/* A name is taken to work from anywhere, since an operator chose to publish it. */
static Reach reach_of_public_host(const char *host) {
    Ip ip;
    return address_parse_ip(host, &ip)      ? reach_of_ip(ip)
           : strcmp(host, "localhost") == 0 ? REACH_MACHINE
                                            : REACH_INTERNET;
}

void offer_publish(HostingInvite *offer, const ServerAddresses *addresses) {
    const Invite known = offer->invite;
    const Reach known_reach = offer->reach;
    Invite published;
    if (invite_read_address(addresses->public_address, &published) == INVITE_GOOD) {
        offer->invite = invite_moved_to(&published, &known);
        offer->reach = reach_of_public_host(published.host);
    }
    offer->has_web = addresses->has_page;
    offer->web = offer->invite;
    if (offer->has_web && invite_read_page(addresses->public_url, &published) == INVITE_GOOD) {
        offer->web = invite_moved_to(&published, &known);
        offer->reach = reach_of_public_host(published.host);
    } else if (offer->has_web && invite_needs_web_link(&known)) {
        offer->web = known;
        offer->reach = known_reach;
    }
}

void offer_use_public_address(HostingInvite *offer, const Invite *address) {
    const bool web_only = invite_needs_web_link(address);
    if (offer->reach == REACH_INTERNET || address->host[0] == '\0' ||
        (web_only && !offer->has_web)) {
        return;
    }
    Invite published = *address;
    if (published.port == DEFAULT_PORT && !web_only) {
        published.port = offer->local_port;
    }
    offer->web = invite_moved_to(&published, &offer->invite);
    if (!web_only) {
        offer->invite = offer->web;
    }
    offer->reach = reach_of_public_host(published.host);
    offer->address_by_hand = true;
}

void offer_use_tunnel(HostingInvite *offer, const TunnelStatus *tunnel) {
    offer->tunnel = tunnel->state;
    if (tunnel->state == TUNNEL_OPENING) {
        offer->settled = false;
    } else if (tunnel_has_address(tunnel->state)) {
        offer->web = invite_moved_to(&tunnel->page, &offer->invite);
        offer->has_web = offer->settled = true;
        offer->web_fault = WEB_FINE;
        offer->reach = REACH_INTERNET;
        offer->address_by_hand = false;
    } else {
        const bool surely_works =
            offer->reach == REACH_INTERNET && offer->has_web && !offer->address_by_hand;
        offer->tunnel_would_help = offer->settled && (!surely_works || tunnel->state != TUNNEL_OFF);
    }
}

bool offer_from_connection(const Connection *connection, HostingInvite *offer) {
    *offer = (HostingInvite){.reach = connection_reach(connection), .settled = true};
    if (!connection_invite(connection, &offer->invite)) {
        return false;
    }
    if (offer->reach ==
        REACH_MACHINE) { /* or a page, which is not told the address that it dials */
        offer->reach = reach_of_public_host(offer->invite.host);
    }
    offer_publish(offer, connection_server_addresses(connection));
    return true;
}

void offer_link(const HostingInvite *offer, char text[INVITE_SIZE]) {
    if (offer->has_web) {
        invite_format_web(&offer->web, text);
    } else {
        invite_format(&offer->invite, text);
    }
}

void offer_print(const HostingInvite *offer) {
    char invite[INVITE_SIZE];
    char link[INVITE_SIZE];
    invite_format(&offer->invite, invite);
    offer_link(offer, link);
    cli_print("%s", invite);
    if (strcmp(link, invite) != 0) {
        cli_print("%s", link);
    } else if (offer->web_fault != WEB_FINE) {
        cli_fail("pong", 0, "%s", web_fault_text(ENGLISH, offer).chars);
    }
}

void offer_print_tunnel_failure(TunnelState state, const char *last_log_line) {
    cli_fail("pong", 0, "%s", tunnel_text(ENGLISH, state).chars);
    if (last_log_line[0] != '\0') {
        cli_fail("cloudflared", 0, "%s", last_log_line);
    }
}
