/* The match screen. It owns the visit: each frame sends the steering, plays the sounds and effects,
 * and draws the court with whatever card lies over it. */
#include "client/screens/court/court.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/cards.h"
#include "client/screens/match/dialling_card.h"
#include "client/screens/match/display.h"
#include "client/screens/match/hud.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/steering.h"
#include "client/screens/match/told_result.h"
#include "client/screens/screens.h"

/* A password that was given with an address is never tried on another server. */
static bool shares_password(const VisitRequest *asked, const VisitRequest *request) {
    return asked->kind == VISIT_NONE ||
           (asked->kind == request->kind && invite_same_server(&asked->server, &request->server));
}

static void begin(App *app, MatchState *match, VisitRequest request) {
    *match = (MatchState){.began_us = app->pacer.frame_us, .effects.striker = SIDE_NONE};
    if (request.password[0] == '\0' && shares_password(&app->asked, &request)) {
        SDL_strlcpy(request.password, app->asked.password, sizeof request.password);
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        request.names[side] = app_two_player_name(app, side);
    }
    app_refresh_records(app);
    request.rating = app->records.records.rating_count > 0 ? app->records.records.rating.value : 0;
    visit_begin(&app->visit, &request, &app->settings, &app->outputs);
}

static void match_open(App *app, void *state, const Destination *destination) {
    steering_begin(app, destination->request.two_players, destination->sources);
    begin(app, state, destination->request);
}

static void match_close(App *app, void *state) {
    (void)state;
    clipboard_cancel(&app->clipboard);
    visit_end(&app->visit);
    app->exit_on_failure = false;
}

/* What the window can ask the player about: a password that was not given, their own presence
 * on another device, and a server that has changed since it held their seat. */
static bool needs_an_answer(const Visit *visit) {
    const FailureKind kind = visit->failure.kind;
    return (kind == FAILURE_PASSWORD && visit->request.password[0] == '\0') ||
           visit->failure.refusal == REFUSAL_SEAT_IN_USE ||
           (kind == FAILURE_OTHER_SERVER && !visit->request.server.has_fingerprint);
}

static void fail(App *app) {
    const Visit *visit = &app->visit;
    if (app->exit_on_failure && !visit->joined && !needs_an_answer(visit)) {
        app->fatal = visit->failure;
        app->quit = true;
    } else {
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_PROBLEM, .request = visit_way_back(visit),
                                          .failure = visit->failure});
    }
}

/* A match of theirs begins, or the room has a question that cannot wait. */
static bool needs_the_player(const RenderState *before, const RenderState *render) {
    const bool called = render->prompt != before->prompt &&
                        (render->prompt == PROMPT_READY || render->prompt == PROMPT_SEAT_OFFERED);
    /* A cup starts a warm-up by itself, and nothing is at stake in it. */
    const bool unasked = render->room.cup.stage != CUP_NONE && render->room.phase == ROOM_WARM_UP;
    return called ||
           (render->own != SIDE_NONE && !unasked && render->cues & (CUE_ARRIVAL | CUE_MATCH_START));
}

static void react(App *app, MatchState *match, const RenderState *render) {
    if (render->room.court != match->before.room.court && render->room.cup.stage != CUP_NONE) {
        match->effects = (Effects){.striker = SIDE_NONE};
        match->progress.begun = false;
    }
    effects_update(&match->effects, render);
    match->guide.on = app->settings.play_by_ear;
    match->guide.rightwards = steering_rightwards(app->ui.canvas);
    guide_play(&match->guide, &app->sound, render);
    progress_frame(app, &match->progress, &match->effects, render);
    const Notice news = news_notice(app->ui.language, &match->before, render);
    if (!text_is_empty(&news.text)) {
        app_toast(app, news);
    }
    if (render->cues & CUE_ARRIVAL && SDL_GetKeyboardFocus() == NULL) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_UNTIL_FOCUSED);
    }
    if (needs_the_player(&match->before, render)) {
        match->opened = CARD_NONE;
    }
    if (match->before.phase != PHASE_OVER) {
        match->ending = *render;
        if (render->phase == PHASE_OVER && match->opened == CARD_MENU) {
            match->opened = CARD_NONE;
        }
    }
    if (render->room.result.id != match->before.room.result.id) {
        apply_told_result(&render->room.result, &match->ending, &match->progress.card);
    }
    if (!render->link_lost) {
        match->connected_us = render->time_us;
    }
    match->before = *render;
}

/* A player on a screen that covers the match is not looking at it. The server is told so, and waits
 * for them, so an arrival never takes away a form or a half-typed name: it only shows a notice.
 * Only the countdown of their own match, which would cost them points, brings them back. */
static void follow_cover(App *app, MatchState *match, bool covered) {
    const RenderState *render = &app->visit.render;
    if (covered || match->covered) {
        visit_command(&app->visit, covered ? COMMAND_FOCUS_LOST : COMMAND_FOCUS_GAINED);
    }
    match->covered = covered;
    if (!covered) {
        return;
    }
    const Notice call = call_notice(app->ui.language, render);
    if (!text_is_empty(&call.text)) {
        app_toast(app, call);
    }
    if (render->own != SIDE_NONE && render->cues & CUE_MATCH_START && !render->score.unscored) {
        navigation_return_to(&app->navigation, SCREEN_MATCH);
    }
}

static void match_step(App *app, void *state, Micros now) {
    MatchState *match = state;
    Visit *visit = &app->visit;
    const bool was_joined = visit->joined;
    const bool was_on_fallback = match->on_fallback;
    const bool on_top = navigation_top(&app->navigation) == SCREEN_MATCH;
    steering_frame(app, on_top, on_top && match->shown == CARD_NONE, now);
    if (visit->failure.kind != FAILURE_NONE) {
        if (!display_keeps_trying(app, match, now)) {
            fail(app);
        }
        return;
    }
    if (visit->joined && !was_joined && visit->request.kind == VISIT_SERVER) {
        settings_remember_server(&app->settings, &visit->request.server);
        settings_name_server(&app->settings, &visit->request.server,
                             connection_server_name(visit->connection));
        app_apply_settings(app);
    }
    match->on_fallback = visit->on_fallback;
    if (match->on_fallback && !was_on_fallback) {
        app_toast(app, (Notice){GOLD, fallback_text(app->ui.language)});
    }
    share_new_invite(app, &match->shared);
    if (visit->request.big_screen) {
        display_step(app, match);
    } else {
        react(app, match, &visit->render);
        follow_cover(app, match, !on_top);
    }
    visit->render.cues = 0;
    if (app->close_pressed) {
        navigation_return_to(&app->navigation, SCREEN_MATCH);
        ask_to_confirm(match, CONFIRM_CLOSE_ROOM);
    }
}

static void show_ending(App *app, const MatchState *match) {
    const RenderState *render = &app->visit.render;
    if (render->phase == PHASE_OVER && match->progress.over) {
        draw_ending(&app->ui, match->progress.ending, &match->ending,
                    seconds_between(match->ending.time_us, render->time_us),
                    app->settings.reduced_motion);
    }
}

/* A card takes the place of the court's words. While the ball is in play, it stays on top, and the
 * card keeps clear of the paddles. */
static void run_with_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool still = render->phase == PHASE_PAUSED || render->phase == PHASE_OVER;
    const bool in_play = render->phase == PHASE_RALLY || render->phase == PHASE_POINT;
    if (!in_play) {
        draw_pieces(ui, render, &match->effects, true);
    }
    if (still) {
        const float dimming = 1 - afterglow(match->shown_since_us, ui->now, 0.2F);
        canvas_fill(ui->canvas, ui->bounds, color_fade(NIGHT, 0.55F * dimming));
    }
    show_ending(app, match);
    if (!still) {
        ui->bounds = floor_area(ui);
    }
    cards_run(app, match);
    ui->bounds = canvas_bounds(ui->canvas);
    if (in_play) {
        draw_pieces(ui, render, &match->effects, app->settings.reduced_motion);
    }
}

static void run_without_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool calm = app->settings.reduced_motion;
    bool menu = hud_menu_button(ui);
    draw_scoreboard(ui, render, &match->effects, calm);
    menu |= hud_footer(app);
    draw_messages(ui, render, &match->effects);
    if (menu) {
        match->opened = CARD_MENU;
    }
    show_ending(app, match);
    cards_run(app, match);
    draw_pieces(ui, render, &match->effects, calm);
}

static void match_run(App *app, void *state) {
    const RenderState *render = &app->visit.render;
    MatchState *match = state;
    Ui *ui = &app->ui;
    if (app->visit.connection == NULL) {
        return;
    }
    if (render->phase == PHASE_CONNECTING) {
        app_post_toast(app);
        if (dialling_card(app, seconds_between(match->began_us, ui->now))) {
            navigation_pop(&app->navigation);
        }
        return;
    }
    if (app->visit.request.big_screen) {
        display_run(app, match);
        return;
    }
    steering_take_claim(app);
    cards_choose(app, match);
    hud_post_notices(app, match);
    draw_court(ui, render, &match->effects, app->settings.reduced_motion);
    if (match->shown != CARD_NONE) {
        run_with_card(app, match);
    } else {
        run_without_card(app, match);
    }
}

const Screen MATCH_SCREEN = {sizeof(MatchState), .open = match_open,   .step = match_step,
                             .run = match_run,   .close = match_close, .posts_toast = true};
