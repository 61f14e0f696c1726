#include "client/online/invitation.h"

#include "client/wording/wording.h"
#include "shared/cli/cli.h"

/* A name is taken to work from anywhere, since an operator chose to publish it. */
static Reach reach_of_public_host(const char *host) {
    Ip ip;
    return address_parse_ip(host, &ip)      ? reach_of_ip(ip)
           : strcmp(host, "localhost") == 0 ? REACH_MACHINE
                                            : REACH_INTERNET;
}

void invitation_publish(Invitation *invitation, const ServerAddresses *addresses) {
    const Invite known = invitation->invite;
    const Reach known_reach = invitation->reach;
    Invite published;
    if (invite_read_address(addresses->public_address, &published) == INVITE_GOOD) {
        invitation->invite = invite_moved_to(&published, &known);
        invitation->reach = reach_of_public_host(published.host);
    }
    invitation->has_web = addresses->has_page;
    invitation->web = invitation->invite;
    if (invitation->has_web && invite_read_page(addresses->public_url, &published) == INVITE_GOOD) {
        invitation->web = invite_moved_to(&published, &known);
        invitation->reach = reach_of_public_host(published.host);
    } else if (invitation->has_web && invite_needs_web_url(&known)) {
        invitation->web = known;
        invitation->reach = known_reach;
    }
}

void invitation_use_public_address(Invitation *invitation, const Invite *address) {
    const bool web_only = invite_needs_web_url(address);
    if (invitation->reach == REACH_INTERNET || address->host[0] == '\0' ||
        (web_only && !invitation->has_web)) {
        return;
    }
    Invite published = *address;
    if (published.port == DEFAULT_PORT && !web_only) {
        published.port = invitation->local_port;
    }
    invitation->web = invite_moved_to(&published, &invitation->invite);
    if (!web_only) {
        invitation->invite = invitation->web;
    }
    invitation->reach = reach_of_public_host(published.host);
    invitation->address_by_hand = true;
}

void invitation_use_tunnel(Invitation *invitation, const TunnelStatus *tunnel) {
    invitation->tunnel = tunnel->state;
    if (tunnel->state == TUNNEL_OPENING) {
        invitation->settled = false;
    } else if (tunnel_has_address(tunnel->state)) {
        invitation->web = invite_moved_to(&tunnel->page, &invitation->invite);
        invitation->has_web = invitation->settled = true;
        invitation->web_fault = WEB_FINE;
        invitation->reach = REACH_INTERNET;
        invitation->address_by_hand = false;
    } else {
        const bool surely_works = invitation->reach == REACH_INTERNET && invitation->has_web &&
                                  !invitation->address_by_hand;
        invitation->tunnel_would_help =
            invitation->settled && (!surely_works || tunnel->state != TUNNEL_OFF);
    }
}

bool invitation_from_connection(const Connection *connection, Invitation *invitation) {
    *invitation = (Invitation){.reach = connection_reach(connection), .settled = true};
    if (!connection_invite(connection, &invitation->invite)) {
        return false;
    }
    if (invitation->reach ==
        REACH_MACHINE) { /* or a page, which is not told the address that it dials */
        invitation->reach = reach_of_public_host(invitation->invite.host);
    }
    invitation_publish(invitation, connection_server_addresses(connection));
    return true;
}

void invitation_url(const Invitation *invitation, char text[INVITE_SIZE]) {
    if (invitation->has_web) {
        invite_format_web(&invitation->web, text);
    } else {
        invite_format(&invitation->invite, text);
    }
}

void invitation_print(const Invitation *invitation) {
    char invite[INVITE_SIZE];
    char url[INVITE_SIZE];
    invite_format(&invitation->invite, invite);
    invitation_url(invitation, url);
    cli_print("%s", invite);
    if (strcmp(url, invite) != 0) {
        cli_print("%s", url);
    } else if (invitation->web_fault != WEB_FINE) {
        cli_fail("pong", 0, "%s", web_fault_text(ENGLISH, invitation).chars);
    }
}

void invitation_print_tunnel_failure(TunnelState state, const char *last_log_line) {
    cli_fail("pong", 0, "%s", tunnel_text(ENGLISH, state).chars);
    if (last_log_line[0] != '\0') {
        cli_fail("cloudflared", 0, "%s", last_log_line);
    }
}
