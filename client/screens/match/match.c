/* The match screen. It owns the visit: each frame sends the steering, plays the sounds and effects,
 * and draws the court with whatever card lies over it. */
#include "client/screens/court/court.h"
#include "client/screens/court/cue_sounds.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/cards.h"
#include "client/screens/match/dialling_card.h"
#include "client/screens/match/hud.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/steering.h"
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

/* What the window can ask the player about: a password that was not given, and a server that has
 * changed since it held their seat. */
static bool needs_an_answer(const Visit *visit) {
    const FailureKind kind = visit->failure.kind;
    return (kind == FAILURE_PASSWORD && visit->request.password[0] == '\0') ||
           (kind == FAILURE_OTHER_SERVER && !visit->request.server.has_fingerprint);
}

static void fail(App *app) {
    const Visit *visit = &app->visit;
    if (app->exit_on_failure && !visit->joined && !needs_an_answer(visit)) {
        app->fatal = visit->failure;
        app->quit = true;
    } else {
        navigation_return_to(&app->navigation, SCREEN_MATCH);
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_PROBLEM, .request = visit_way_back(visit),
                                          .failure = visit->failure});
    }
}

/* A match of theirs begins, or the room has a question that cannot wait. */
static bool needs_the_player(const RenderState *before, const RenderState *render) {
    const bool called = render->prompt != before->prompt &&
                        (render->prompt == PROMPT_READY || render->prompt == PROMPT_SEAT_OFFERED);
    return called || (render->own != SIDE_NONE && render->cues & (CUE_ARRIVAL | CUE_MATCH_START));
}

static void react(App *app, MatchState *match, const RenderState *render) {
    effects_update(&match->effects, render);
    play_cues(&app->sound, render);
    progress_frame(app, &match->progress, &match->effects, render);
    const Notice news = news_notice(&match->before, render);
    if (news.text[0] != '\0') {
        app_toast(app, news);
    }
    if (render->cues & CUE_ARRIVAL && SDL_GetKeyboardFocus() == NULL) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_UNTIL_FOCUSED);
    }
    if (needs_the_player(&match->before, render)) {
        /* Whichever card comes next starts with the focus on its first button. */
        match->opened = match->shown = CARD_NONE;
        navigation_return_to(&app->navigation, SCREEN_MATCH);
    }
    if (match->before.phase != PHASE_OVER) {
        match->ending = *render;
        if (render->phase == PHASE_OVER && match->opened == CARD_MENU) {
            match->opened = CARD_NONE;
        }
    }
    match->before = *render;
}

static void match_step(App *app, void *state, Micros now) {
    MatchState *match = state;
    Visit *visit = &app->visit;
    const bool was_joined = visit->joined;
    const bool was_on_fallback = match->on_fallback;
    const bool on_top = navigation_top(&app->navigation) == SCREEN_MATCH;
    steering_frame(app, on_top, on_top && match->shown == CARD_NONE, now);
    if (visit->failure.kind != FAILURE_NONE) {
        fail(app);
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
        app_toast(app, notice(GOLD, FALLBACK_NOTE));
    }
    share_new_invite(app, &match->shared);
    react(app, match, &visit->render);
    visit->render.cues = 0;
    if (app->close_pressed) {
        navigation_return_to(&app->navigation, SCREEN_MATCH);
        ask_to_confirm(match, CONFIRM_CLOSE_ROOM);
    }
}

static void draw_surroundings(App *app, MatchState *match) {
    const RenderState *render = &app->visit.render;
    const bool calm = app->settings.reduced_motion;
    const float notices_top = match->shown == CARD_NONE ? hud_notices_top(app) : app->ui.bounds.h;
    draw_court(&app->ui, render, &match->effects, notices_top, calm);
    if (match->shown != CARD_RESULT) {
        draw_scoreboard(&app->ui, render, &match->effects, calm);
    }
    hud_footer(app);
    if (match->shown == CARD_NONE && hud_notices(app)) {
        match->opened = CARD_MENU;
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

/* While the ball is in play, it stays on top, and the card keeps clear of the paddles. */
static void run_with_card(App *app, MatchState *match) {
    enum { PADDLE_CLEARANCE = 36 };
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool still = render->phase == PHASE_PAUSED || render->phase == PHASE_OVER;
    const bool in_play = render->phase == PHASE_RALLY || render->phase == PHASE_POINT;
    if (!still && !canvas_is_upright(ui->canvas)) {
        const Box court = canvas_court_box(ui->canvas);
        ui->bounds = box_inset(ui->bounds, court.x + PADDLE_CLEARANCE, 0);
    }
    if (!in_play) {
        draw_pieces(ui, render, &match->effects, true);
    }
    if (still) {
        const float dimming = 1 - afterglow(match->shown_since_us, ui->now, 0.2F);
        canvas_fill(ui->canvas, ui->bounds, color_fade(NIGHT, 0.55F * dimming));
    }
    show_ending(app, match);
    cards_run(app, match);
    ui->bounds = canvas_bounds(ui->canvas);
    hud_notices_over_card(app);
    if (in_play) {
        draw_pieces(ui, render, &match->effects, app->settings.reduced_motion);
    }
}

static void match_run(App *app, void *state) {
    const RenderState *render = &app->visit.render;
    MatchState *match = state;
    Ui *ui = &app->ui;
    if (app->visit.connection == NULL) {
        return;
    }
    if (render->phase == PHASE_CONNECTING) {
        if (dialling_card(app, seconds_between(match->began_us, ui->now))) {
            navigation_pop(&app->navigation);
        }
        return;
    }
    steering_take_claim(app);
    cards_choose(app, match);
    draw_surroundings(app, match);
    if (match->shown != CARD_NONE) {
        run_with_card(app, match);
        return;
    }
    show_ending(app, match);
    cards_run(app, match);
    draw_pieces(ui, render, &match->effects, app->settings.reduced_motion);
}

const Screen MATCH_SCREEN = {sizeof(MatchState), .open = match_open,   .step = match_step,
                             .run = match_run,   .close = match_close, .draws_toast = true};
