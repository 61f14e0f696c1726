#include "client/screens/match/notices.h"

#include "client/screens/match/cup_notices.h"
#include "client/screens/match/room_notices.h"
#include "shared/protocol/timing.h"

bool match_is_under_way(const RenderState *render) {
    return render->room.phase == ROOM_MATCH || render->room.phase == ROOM_TIME_OUT;
}

static Text absence_choices(const Language *language, const RenderState *render) {
    if (!render->room.may[MAY_END_MATCH]) {
        return NO_TEXT;
    }
    if (render->room.may[MAY_PLAY_ON]) {
        return tr(language, "In the menu, you can play on for points or end the match.");
    }
    return match_is_under_way(render) ? tr(language, "In the menu, you can end the match.")
                                      : tr(language, "In the menu, you can stop waiting.");
}

static Notice absence_notice(const Language *language, const RenderState *render,
                             bool points_to_menu) {
    if (render->own != SIDE_NONE && render->seats[render->own].stand_in) {
        return (Notice){GOLD, tr(language, "Your connection faltered. The computer is standing in "
                                           "for a moment.")};
    }
    const Side side = render->seats[SIDE_LEFT].stand_in ? SIDE_LEFT : SIDE_RIGHT;
    if (!render->seats[side].stand_in) {
        return (Notice){0};
    }
    const char *name = render->seats[side].name.text;
    const Text cause = render->room.presence[side] == PRESENCE_AWAY
                           ? tr(language, "%s is away.", name)
                           : tr(language, "%s lost their connection.", name);
    const Text state = text_sentences(cause, render->score.unscored
                                                 ? tr(language, "No points count for now.")
                                                 : tr(language, "The computer is standing in."));
    return (Notice){GOLD, points_to_menu ? text_sentences(state, absence_choices(language, render))
                                         : state};
}

static Text own_loss_text(const Language *language, const RenderState *render, float lost_s) {
    const int left_s = (int)ceilf(SEAT_HOLD_SECONDS - lost_s);
    if (render->room.keeps_place) {
        return tr(language, "Connection lost. Rejoining… Your place is kept.");
    }
    if (render->own != SIDE_NONE && left_s > 0) {
        return tr(language, "Connection lost. Rejoining… Your seat is held for %d s.", left_s);
    }
    return tr(language, "Connection lost. Rejoining…");
}

Notice link_notice(const Language *language, const RenderState *render, float lost_s,
                   bool points_to_menu) {
    const int seconds = render->shutdown_s;
    if (render->server_restarting) {
        return (Notice){GOLD, tr(language, "The server is restarting. You will carry on from here "
                                           "when it is back.")};
    }
    if (render->link_lost) {
        return (Notice){ALARM, own_loss_text(language, render, lost_s)};
    }
    if (seconds > 0 && render->server_lasts) {
        return (Notice){GOLD, tr(language,
                                 "The server restarts within %d s. Your place and score are kept.",
                                 seconds)};
    }
    if (seconds > 0) {
        return (Notice){ALARM, tr(language, "The server is shutting down in %d s.", seconds)};
    }
    return render->own_both ? (Notice){0} : absence_notice(language, render, points_to_menu);
}

static Text time_out_text(const Language *language, const RenderState *render) {
    const RoomView *room = &render->room;
    const char *caller =
        render->seats[room->time_out[SIDE_LEFT] ? SIDE_LEFT : SIDE_RIGHT].name.text;
    if (room->phase != ROOM_TIME_OUT) {
        return tr(language, "%s has called a time-out, for the end of this point.", caller);
    }
    if (room->countdowns[SIDE_NONE].kind != COUNTDOWN_TIME_OUT) {
        return tr(language, "Time-out, until %s is ready.", caller);
    }
    const Text left = tr(language, "%s has called a time-out.", caller);
    return room->may[MAY_TIME_OUT]
               ? text_sentences(left, tr(language, "In the menu, you can let it run on."))
               : left;
}

Notice seat_notice(const Language *language, const RenderState *render) {
    if (in_cup(render) && (render->own != SIDE_NONE || render->phase != PHASE_PAUSED)) {
        return cup_next_notice(language, render);
    }
    if (render->room.time_out[SIDE_LEFT] || render->room.time_out[SIDE_RIGHT]) {
        return (Notice){INK, time_out_text(language, render)};
    }
    if (render->prompt == PROMPT_UNPAIRED) {
        return (Notice){GOLD, tr(language, "You seemed to be away. Press or tap anything to look "
                                           "for an opponent.")};
    }
    if (render->prompt == PROMPT_OPPONENT_COMING) {
        return (Notice){MINT,
                        tr(language, "An opponent is here. A new match starts after this point.")};
    }
    if (render->prompt == PROMPT_OPPONENT_AWAY && render->own == SIDE_NONE) {
        return (Notice){INK, tr(language, "Waiting for a player to come back to the game…")};
    }
    if (render->prompt == PROMPT_OPPONENT_AWAY) {
        return (Notice){INK, tr(language, "Waiting for %s to come back to the game…",
                                render->seats[side_other(render->own)].name.text)};
    }
    if (render->phase == PHASE_WAITING) {
        return (Notice){INK, tr(language, "You take the computer's seat when this point ends.")};
    }
    if (render->phase == PHASE_PAUSED && render->prompt == PROMPT_NONE && !render->link_lost) {
        return (Notice){INK, render->room.phase == ROOM_IDLE
                                 ? tr(language, "Waiting for players…")
                                 : tr(language, "The match is paused.")};
    }
    return (Notice){0};
}

Notice turn_notice(const Language *language, const RenderState *render) {
    const Notice countdown = countdown_notice(language, render, SIDE_NONE);
    return text_is_empty(&countdown.text) ? (Notice){GOLD, tr(language, "A seat is free.")}
                                          : countdown;
}

Notice call_notice(const Language *language, const RenderState *render) {
    if (render->prompt == PROMPT_SEAT_OFFERED) {
        return turn_notice(language, render);
    }
    if (render->own != SIDE_NONE && render->room.countdowns[render->own].kind != COUNTDOWN_NONE) {
        return countdown_notice(language, render, render->own);
    }
    if (render->prompt == PROMPT_READY) {
        return (Notice){MINT, tr(language, "Your opponent is here. The match waits for you.")};
    }
    return (Notice){0};
}

Notice time_outs_notice(const Language *language, const RenderState *render) {
    const int left = render->room.time_outs_left;
    if (render->own == SIDE_NONE || render->own_both || !match_is_under_way(render) ||
        render->room.kind != ROOM_PRIVATE || in_cup(render) ||
        render->seats[side_other(render->own)].name.text[0] == '\0') {
        return (Notice){0};
    }
    if (left == 0) {
        return (Notice){MUTED, tr(language, "You have no time-outs left in this match.")};
    }
    return (Notice){MUTED, tr_plural(language, left, "You have %d time-out left in this match.",
                                     "You have %d time-outs left in this match.", left)};
}

Notice announcement_notice(const Language *language, const RenderState *render) {
    if (render->announcement[0] == '\0') {
        return (Notice){0};
    }
    return (Notice){INK, tr(language, "From the server: %s", render->announcement)};
}

Notice cover_notice(const Language *language, const RenderState *render) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && render->own_both; side++) {
        if (render->seats[side].stand_in) {
            return (Notice){GOLD, tr(language,
                                     "%s's controller is unplugged, so the computer covers. Press "
                                     "a free control to take over.",
                                     render->seats[side].name.text)};
        }
    }
    return (Notice){0};
}

static Notice seat_news(const Language *language, const SeatRenderState *was,
                        const SeatRenderState *is, bool own, bool under_way) {
    const bool had_player = was->name.text[0] != '\0';
    const bool has_player = is->name.text[0] != '\0';
    if (was->stand_in && has_player && !is->computer && (under_way || !own)) {
        return (Notice){MINT, own ? tr(language, "You have your paddle back.")
                                  : tr(language, "%s is back.", is->name.text)};
    }
    if (had_player && !has_player && under_way) {
        return (Notice){INK, tr(language, "The computer has %s's paddle.", was->name.text)};
    }
    return (Notice){0};
}

Notice news_notice(const Language *language, const RenderState *before, const RenderState *render) {
    if (render->cues & CUE_OVERRULED) {
        return (Notice){ALARM,
                        tr(language, "Your move arrived too late, so the stand-in's move counts.")};
    }
    if (before->phase == PHASE_CONNECTING || render->phase == PHASE_CONNECTING ||
        render->own_both) {
        return (Notice){0};
    }
    if (in_cup(render) && before->room.court != render->room.court) {
        return (Notice){0};
    }
    if (before->own != render->own) {
        const bool untold = render->own == SIDE_NONE && render->room.missed == MISSED_NOTHING &&
                            render->room.cup.stage != CUP_OPEN;
        return (Notice){INK, untold ? tr(language, "You are watching now.") : NO_TEXT};
    }
    Notice news = {0};
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && text_is_empty(&news.text); side++) {
        news = seat_news(language, &before->seats[side], &render->seats[side], side == render->own,
                         match_is_under_way(render));
    }
    return news;
}
