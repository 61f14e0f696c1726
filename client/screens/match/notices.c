#include "client/screens/match/notices.h"

bool match_is_under_way(const RenderState *render) {
    return render->room.phase == ROOM_MATCH || render->room.phase == ROOM_TIME_OUT;
}

static Notice absence_notice(const RenderState *render, const char *menu) {
    if (render->own != SIDE_NONE && render->seats[render->own].stand_in) {
        return notice(GOLD, "Your connection faltered. The computer is standing in for a moment.");
    }
    const Side side = render->seats[SIDE_LEFT].stand_in ? SIDE_LEFT : SIDE_RIGHT;
    if (!render->seats[side].stand_in) {
        return (Notice){0};
    }
    const RoomView *room = &render->room;
    const Notice state = render->score.unscored && room->timer_s > 0
                             ? notice(GOLD, "No points count for up to %d s.", room->timer_s)
                             : notice(GOLD, "The computer is standing in.");
    const char *choices = room->may[MAY_PLAY_ON]       ? "play on for points, or end the match"
                          : match_is_under_way(render) ? "end the match"
                                                       : "stop waiting";
    const Notice offer = room->may[MAY_END_MATCH] && menu[0] != '\0'
                             ? notice(GOLD, " %s lets you %s.", menu, choices)
                             : (Notice){0};
    return notice(GOLD, "%s lost their connection. %s%s", render->seats[side].name.text, state.text,
                  offer.text);
}

Notice link_notice(const RenderState *render, const char *menu) {
    if (render->server_restarting) {
        return notice(GOLD,
                      "The server is restarting. You will carry on from here when it is back.");
    }
    if (render->link_lost) {
        return notice(ALARM, "Connection lost. Rejoining…%s",
                      render->own != SIDE_NONE ? " Your seat is held for a minute." : "");
    }
    if (render->shutdown_s > 0 && render->server_lasts) {
        return notice(GOLD, "The server restarts within %d s. Your place and score are kept.",
                      render->shutdown_s);
    }
    if (render->shutdown_s > 0) {
        return notice(ALARM, "The server is shutting down in %d s.", render->shutdown_s);
    }
    return render->own_both ? (Notice){0} : absence_notice(render, menu);
}

static const char *name_in_seat(const RenderState *render, Side side) {
    return render->seats[side].name.text[0] != '\0' ? render->seats[side].name.text : "A player";
}

static Notice time_out_notice(const RenderState *render) {
    const RoomView *room = &render->room;
    const char *caller = name_in_seat(render, room->time_out[SIDE_LEFT] ? SIDE_LEFT : SIDE_RIGHT);
    if (room->phase != ROOM_TIME_OUT) {
        return notice(INK, "%s has called a time-out, for the end of this point.", caller);
    }
    if (room->timer_s == 0) {
        return notice(INK, "Time-out, until %s is ready.", caller);
    }
    return notice(INK, "%s's time-out: %d s.%s", caller, room->timer_s,
                  room->may[MAY_TIME_OUT] ? " The menu can let it run on." : "");
}

Notice seat_notice(const RenderState *render) {
    if (render->room.time_out[SIDE_LEFT] || render->room.time_out[SIDE_RIGHT]) {
        return time_out_notice(render);
    }
    if (render->prompt == PROMPT_UNPAIRED) {
        return notice(GOLD,
                      "You seemed to be away. Press or tap anything to look for an opponent.");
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
        return notice(INK, render->room.phase == ROOM_IDLE ? "Waiting for players…"
                                                           : "The match is paused.");
    }
    return (Notice){0};
}

Notice turn_notice(const RenderState *render) {
    const int seconds = render->room.timer_s;
    return seconds > 0 ? notice(GOLD, "Take the seat within %d s, or it goes to the next.", seconds)
                       : notice(GOLD, "A seat is free.");
}

Notice announcement_notice(const RenderState *render) {
    return render->announcement[0] != '\0'
               ? notice(INK, "From the server: %s", render->announcement)
               : (Notice){0};
}

Notice cover_notice(const RenderState *render) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && render->own_both; side++) {
        if (render->seats[side].stand_in) {
            return notice(GOLD,
                          "The %s controller is unplugged, so the computer covers. Press a free "
                          "control to take over.",
                          side == SIDE_LEFT ? "left" : "right");
        }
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
    if (render->own_both) {
        return (Notice){0};
    }
    if (before->own != render->own) {
        return render->own == SIDE_NONE ? notice(INK, "You are watching now.") : (Notice){0};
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
    switch (state) {
    case ROUTER_REFUSED:
        return "Your router would not open the port";
    case ROUTER_OFFLINE:
        return "Your router has no connection to the internet";
    case ROUTER_NO_ADDRESS:
        return "Your router is offline or behind another NAT";
    default:
        return "No router answered";
    }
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
    if (offer->address_by_hand) {
        return notice(
            INK,
            "The invite has your public address. It works if your router forwards TCP and "
            "UDP port %d to this machine.",
            offer->local_port);
    }
    if (offer->reach == REACH_INTERNET) {
        return notice(MINT, "The invite works from anywhere.");
    }
    if (!hosting) {
        return notice(GOLD, "The invite works only %s, like the address that was dialled.", where);
    }
    if (router == ROUTER_OFFLINE) {
        return notice(GOLD, "%s, so the invite works only %s.", router_excuse(router, true), where);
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
        "port %d and give your public address.",
        router_excuse(router, asked_router), where, offer->local_port);
}
