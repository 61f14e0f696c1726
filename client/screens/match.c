/* The live match, frame by frame: steering in, and sounds, effects and news out. */
#include "client/screens/app.h"
#include "client/screens/tunes.h"
#include "shared/cli/cli.h"

/* Any server can guess at a password from its proof, so one that was given for a game is for that
 * game alone. */
static bool shares_password(const VisitRequest *asked, const VisitRequest *request) {
    return asked->kind == VISIT_NONE ||
           (asked->kind == request->kind && invite_same_server(&asked->server, &request->server));
}

void match_begin(App *app, const VisitRequest *request) {
    app->match = (MatchState){.began_us = app->pacer.frame_us, .effects.striker = SIDE_NONE};
    app->paddle_input = (PaddleInput){0};
    VisitRequest full = *request;
    if (request->password[0] == '\0' && shares_password(&app->asked, request)) {
        SDL_strlcpy(full.password, app->asked.password, sizeof full.password);
    }
    visit_begin(&app->visit, &full, &app->settings, &app->outputs);
    app_go(app, match_screen);
}

void match_leave(App *app, Screen *screen) {
    visit_end(&app->visit);
    app->exit_on_failure = false;
    app_go(app, screen);
}

void match_copy_invite(App *app) {
    invite_format(&app->visit.offer.invite, app->match.shared);
    SDL_SetClipboardText(app->match.shared);
}

/* Only for the one who opened the room, and again if the router changes the address. */
static void share_invite(App *app) {
    const Visit *visit = &app->visit;
    const bool opened_it = visit->request.kind == VISIT_HOST || visit->request.mode == JOIN_CREATE;
    if (opened_it && visit->has_invite && visit->offer.settled) {
        char invite[INVITE_SIZE];
        invite_format(&visit->offer.invite, invite);
        if (SDL_strcmp(invite, app->match.shared) != 0) {
            match_copy_invite(app);
            cli_print("%s", invite);
        }
    }
}

static void react(App *app, const RenderState *render) {
    MatchState *match = &app->match;
    effects_update(&match->effects, render);
    play_cues(&app->sound, render);
    const Notice news = news_notice(&match->before, render);
    if (news.text[0] != '\0') {
        app_toast(app, news);
    }
    if (render->cues & CUE_ARRIVAL && SDL_GetKeyboardFocus() == NULL) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_UNTIL_FOCUSED);
    }
    if (render->cues & (CUE_ARRIVAL | CUE_MATCH_START)) {
        match->menu_open = false;
        app_go(app, match_screen);
    }
    if (match->before.phase != PHASE_OVER) {
        match->ending = *render;
    }
    match->before = *render;
}

/* The paddle stays with the mouse when that strays outside the window. */
static void follow_mouse_outside(App *app) {
    SDL_Point at;
    if (app->paddle_input.by_mouse && window_mouse_outside(&app->window, &at)) {
        app->paddle_input.mouse_y = canvas_from_window(app->ui.canvas, at.x, at.y).y;
    }
}

void match_step(App *app, Micros now) {
    Visit *visit = &app->visit;
    if (visit->request.kind == VISIT_NONE) {
        return;
    }
    const bool was_joined = visit->joined;
    const bool on_court = app->screen == match_screen && app->match.overlay == OVERLAY_NONE;
    follow_mouse_outside(app);
    const Steering steering = paddle_input_steer(&app->paddle_input, &app->controls,
                                                 app->settings.mouse && on_court, now);
    visit_frame(visit, app->screen == match_screen ? steering : (Steering){0}, now);
    if (visit->failure.kind != FAILURE_NONE) {
        problem_open(app, &visit->failure);
        return;
    }
    if (visit->joined && !was_joined && visit->request.kind == VISIT_SERVER) {
        settings_remember_server(&app->settings, &visit->request.server);
        app_apply_settings(app);
    }
    share_invite(app);
    react(app, &visit->render);
    visit->render.cues = 0;
}
