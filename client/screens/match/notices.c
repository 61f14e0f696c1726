#include "client/screens/match/notices.h"

Notice link_notice(const RenderState *render, const char *menu) {
    if (render->server_restarting) {
        return notice(GOLD,
                      "The server is restarting. You will carry on from here when it is back.");
    }
    if (render->link_lost) {
        return notice(ALARM, "Connection lost. Rejoining…%s",
                      render->own != SIDE_NONE ? " Your seat is held for a minute." : "");
    }
    if (render->announcement[0] != '\0') {
        return notice(INK, "From the server: %s", render->announcement);
    }
    if (render->shutdown_s > 0 && render->server_lasts) {
        return notice(GOLD, "The server restarts within %d s. Your place and score are kept.",
                      render->shutdown_s);
    }
    if (render->shutdown_s > 0) {
        return notice(ALARM, "The server is shutting down in %d s.", render->shutdown_s);
    }
    if (render->own != SIDE_NONE && render->seats[render->own].stand_in) {
        return notice(GOLD, "Your connection faltered. The computer is standing in for a moment.");
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const char *name = render->seats[side].name.text;
        if (render->seats[side].stand_in && render->can_end_match) {
            return notice(GOLD, "%s lost their connection. Play on, or press %s to end the match.",
                          name, menu);
        }
        if (render->seats[side].stand_in) {
            return notice(GOLD, "%s lost their connection. The computer is standing in.", name);
        }
    }
    return (Notice){0};
}

Notice seat_notice(const RenderState *render, const char *accept) {
    if (render->prompt == PROMPT_SEAT_OFFERED) {
        return notice(GOLD, "A seat is free. Press %s to take it.", accept);
    }
    if (render->prompt == PROMPT_UNPAIRED) {
        return notice(GOLD, "You seemed to be away. Press any key to look for an opponent again.");
    }
    if (render->prompt == PROMPT_OPPONENT_COMING) {
        return notice(MINT, "An opponent is here. A new match starts after this point.");
    }
    if (render->prompt == PROMPT_OPPONENT_AWAY) {
        return notice(INK, "Waiting for %s to come back to the game…",
                      render->own == SIDE_NONE ? "a player"
                                               : render->seats[side_other(render->own)].name.text);
    }
    if (render->phase == PHASE_WAITING) {
        return notice(INK, "You take the computer's seat when this point ends.");
    }
    if (render->phase == PHASE_PAUSED && render->prompt == PROMPT_NONE && !render->link_lost) {
        return notice(INK, "The match is paused.");
    }
    return (Notice){0};
}

static Notice seat_news(const SeatRenderState *was, const SeatRenderState *is, bool own) {
    const bool had_player = was->name.text[0] != '\0';
    const bool has_player = is->name.text[0] != '\0';
    if (was->stand_in && has_player && !is->computer) {
        return own ? notice(MINT, "You have your paddle back.")
                   : notice(MINT, "%s is back.", is->name.text);
    }
    if (had_player && !has_player) {
        return notice(INK, "%s left. The computer has their paddle.", was->name.text);
    }
    return !had_player && has_player && !own ? notice(MINT, "%s joined.", is->name.text)
                                             : (Notice){0};
}

Notice news_notice(const RenderState *before, const RenderState *render) {
    if (render->cues & CUE_OVERRULED) {
        return notice(ALARM, "Your move reached the server too late, so the stand-in's counts.");
    }
    if (before->phase == PHASE_CONNECTING || render->phase == PHASE_CONNECTING) {
        return (Notice){0};
    }
    if (before->own != render->own) {
        return render->own == SIDE_NONE ? notice(INK, "Your seat went to someone who was waiting.")
                                        : (Notice){0};
    }
    Notice news = {0};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && news.text[0] == '\0'; side++) {
        news = seat_news(&before->seats[side], &render->seats[side], side == render->own);
    }
    return news;
}

static const char *router_excuse(RouterState state, bool asked) {
    if (!asked) {
        return "Asking the router is off in Settings";
    }
    return state == ROUTER_REFUSED ? "Your router would not open the port" : "No router answered";
}

Notice reach_notice(const HostingInvite *offer, bool hosting, bool asked_router) {
    const RouterState router = offer->router.state;
    const char *where = offer->reach == REACH_MACHINE ? "on this machine" : "on this network";
    if (!offer->settled) {
        return notice(MUTED, "Asking your router to let a friend in…");
    }
    if (hosting && router == ROUTER_OPENED) {
        return notice(
            MINT, "Your router opened %sport %d for this game, so the invite works from anywhere.",
            offer->router.tcp_open ? "" : "UDP ", offer->router.public_port);
    }
    if (offer->reach == REACH_INTERNET) {
        return notice(MINT, "The invite works from anywhere.");
    }
    if (!hosting) {
        return notice(GOLD, "The invite works only %s, like the address that was dialled.", where);
    }
    if (router == ROUTER_BEHIND_NAT) {
        return notice(GOLD,
                      "Your router is behind another NAT, so the invite works only %s. Open a "
                      "room on a server, or forward TCP and UDP port %d on both routers.",
                      where, offer->local_port);
    }
    return notice(
        GOLD,
        "%s, so the invite works only %s. Open a room on a server, or forward TCP and UDP "
        "port %d and put your public address in the invite.",
        router_excuse(router, asked_router), where, offer->local_port);
}
