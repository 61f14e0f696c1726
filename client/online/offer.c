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

void offer_use_public_address(HostingInvite *offer, const char *address) {
    Invite published;
    if (offer->reach == REACH_INTERNET || invite_read_address(address, &published) != INVITE_GOOD) {
        return;
    }
    if (published.port == DEFAULT_PORT) {
        published.port = offer->local_port;
    }
    offer->invite = offer->web = invite_moved_to(&published, &offer->invite);
    offer->reach = reach_of_public_host(published.host);
    offer->address_by_hand = true;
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
