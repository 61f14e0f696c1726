/* The match screen. It owns the visit: each frame sends the steering, plays the sounds and effects,
 * and draws the court with whatever card lies over it. */
#include "client/screens/court/court.h"
#include "client/screens/court/cue_sounds.h"
#include "client/screens/court/scoreboard.h"
#include "client/screens/match/cards.h"
#include "client/screens/match/dialling_card.h"
#include "client/screens/match/hud.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/steering.h"
#include "client/screens/screens.h"

/* By then a server has noticed that the program in a seat is gone. */
static const Micros CRASH_NOTICED_US = 1600 * MILLISECOND;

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

static void match_open(App *app, void *state, const Route *route) {
    steering_begin(app, route->request.two_players, route->sources);
    begin(app, state, route->request);
}

static void match_close(App *app, void *state) {
    (void)state;
    clipboard_cancel(&app->clipboard);
    visit_end(&app->visit);
    app->exit_on_failure = false;
}

/* A seat from before a crash was refused. It is asked for once more if the server had not yet
 * noticed the crash. Otherwise a command goes on to do what it would have done without a seat. */
static bool retry_without_asking(App *app, MatchState *match, VisitRequest request) {
    const Failure *failure = &app->visit.failure;
    if (failure->refusal == REFUSAL_SEAT_IN_USE && request.not_before_us == 0) {
        request.not_before_us = app->pacer.frame_us + CRASH_NOTICED_US;
    } else if (app->exit_on_failure && failure->kind != FAILURE_NO_ANSWER) {
        request.has_seat = false;
    } else {
        return false;
    }
    visit_end(&app->visit);
    begin(app, match, request);
    return true;
}

static void fail(App *app, MatchState *match) {
    const Visit *visit = &app->visit;
    Route route = {SCREEN_PROBLEM, .request = visit->request, .failure = visit->failure};
    route.request.has_seat &= !visit->joined;
    if (route.request.has_seat && retry_without_asking(app, match, route.request)) {
        return;
    }
    if (app->exit_on_failure && !visit->joined) {
        app->fatal = visit->failure;
        app->quit = true;
    } else {
        navigation_return_to(&app->navigation, SCREEN_MATCH);
        navigation_replace(&app->navigation, &route);
    }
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
    if (render->cues & (CUE_ARRIVAL | CUE_MATCH_START)) {
        match->opened = CARD_NONE;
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
    const bool on_top = navigation_top(&app->navigation) == SCREEN_MATCH;
    steering_frame(app, on_top, on_top && match->shown == CARD_NONE, now);
    if (visit->failure.kind != FAILURE_NONE) {
        fail(app, match);
        return;
    }
    if (visit->joined && !was_joined && visit->request.kind == VISIT_SERVER) {
        settings_remember_server(&app->settings, &visit->request.server);
        app_apply_settings(app);
    }
    share_new_invite(app, &match->shared);
    react(app, match, &visit->render);
    visit->render.cues = 0;
}

static void draw_surroundings(App *app, MatchState *match) {
    const RenderState *render = &app->visit.render;
    const bool calm = app->settings.reduced_motion;
    draw_court(&app->ui, render, &match->effects, calm);
    if (match->shown != CARD_RESULT) {
        draw_scoreboard(&app->ui, render, &match->effects, calm);
    }
    hud_footer(app);
    if (match->shown == CARD_NONE && hud_notices(app, &match->shared)) {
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
    cards_choose(app, match);
    draw_surroundings(app, match);
    const bool still = render->phase == PHASE_PAUSED || render->phase == PHASE_OVER;
    if (still && match->shown != CARD_NONE) {
        const float dimming = 1 - afterglow(match->shown_since_us, ui->now, 0.2F);
        draw_pieces(ui, render, &match->effects, true);
        canvas_fill(ui->canvas, ui->bounds, color_fade(NIGHT, 0.55F * dimming));
        show_ending(app, match);
        cards_run(app, match);
    } else {
        show_ending(app, match);
        /* A ball in play stays on top, even of the menu. */
        cards_run(app, match);
        draw_pieces(ui, render, &match->effects, app->settings.reduced_motion);
    }
    if (match->shown != CARD_NONE) {
        const Notice toast = app_shown_toast(app);
        ui_banner(ui, ui->bounds.y + 60, toast.color, toast.text);
    }
}

const Screen MATCH_SCREEN = {sizeof(MatchState), .open = match_open,   .step = match_step,
                             .run = match_run,   .close = match_close, .draws_toast = true};
