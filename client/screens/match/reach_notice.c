#include "client/screens/match/reach_notice.h"

#include "client/screens/match/notices.h"
#include "client/wording/wording.h"

static Text limit(const Language *language, Reach reach) {
    return reach == REACH_MACHINE ? tr(language, "The invite works only on this machine.")
                                  : tr(language, "The invite works only on this network.");
}

static Text router_excuse(const Language *language, RouterState state, bool asked) {
    if (!asked) {
        return tr(language, "Asking the router is off in Settings.");
    }
    switch (state) {
    case ROUTER_REFUSED:
        return tr(language, "Your router would not let a friend in.");
    case ROUTER_OFFLINE:
        return tr(language, "Your router has no connection to the internet.");
    case ROUTER_NO_ADDRESS:
        return tr(language, "Your router is offline, or behind another router.");
    case ROUTER_BEHIND_NAT:
        return tr(language, "Your router is behind another router.");
    default:
        return tr(language, "No router answered.");
    }
}

static Text remedy(const Language *language, RouterState state, int port) {
    if (state == ROUTER_OFFLINE) {
        return NO_TEXT;
    }
    if (state == ROUTER_BEHIND_NAT) {
        return tr(language,
                  "Open a room on a server, or forward TCP and UDP port %d on both routers.", port);
    }
    return tr(
        language,
        "Open a room on a server, or forward TCP and UDP port %d and give your public address.",
        port);
}

Notice reach_notice(const Language *language, const Invitation *invitation, bool hosting,
                    bool asked_router) {
    const RouterStatus *router = &invitation->router;
    if (tunnel_is_running(invitation->tunnel)) {
        return (Notice){invitation->tunnel == TUNNEL_OPEN ? MINT : GOLD,
                        tunnel_text(language, invitation->tunnel)};
    }
    if (!invitation->settled) {
        return (Notice){MUTED, tr(language, "Asking your router to let a friend in…")};
    }
    if (hosting && router->state == ROUTER_OPENED && router->tcp_open) {
        return (Notice){
            MINT, tr(language, "The invite works from anywhere. Your router opened port %d for it.",
                     router->public_port)};
    }
    if (hosting && router->state == ROUTER_OPENED) {
        return (Notice){MINT,
                        tr(language,
                           "The invite works from anywhere. Your router opened UDP port %d for it.",
                           router->public_port)};
    }
    if (invitation->address_by_hand && invite_needs_web_url(&invitation->web)) {
        return (Notice){INK, tr(language,
                                "The link has your public address. It works while your own tunnel "
                                "leads to port %d on this machine.",
                                invitation->local_port)};
    }
    if (invitation->address_by_hand) {
        return (Notice){INK, tr(language,
                                "The invite has your public address. It works if your router "
                                "forwards TCP and UDP port %d to this machine.",
                                invitation->local_port)};
    }
    if (invitation->reach == REACH_INTERNET) {
        return (Notice){MINT, tr(language, "The invite works from anywhere.")};
    }
    if (!hosting) {
        return (Notice){GOLD, limit(language, invitation->reach)};
    }
    const Text why = text_sentences(limit(language, invitation->reach),
                                    router_excuse(language, router->state, asked_router));
    if (invitation->tunnel_would_help) {
        return (Notice){GOLD, why};
    }
    return (Notice){GOLD,
                    text_sentences(why, remedy(language, router->state, invitation->local_port))};
}

Notice tunnel_notice(const Language *language, const Invitation *invitation) {
    if (!invitation->tunnel_would_help) {
        return (Notice){0};
    }
    return (Notice){invitation->tunnel == TUNNEL_OFF ? INK : ALARM,
                    tunnel_text(language, invitation->tunnel)};
}

Text other_remedies(const Language *language, const Invitation *invitation) {
    if (!invitation->tunnel_would_help || invitation->reach == REACH_INTERNET ||
        invitation->address_by_hand) {
        return NO_TEXT;
    }
    return remedy(language, invitation->router.state, invitation->local_port);
}
