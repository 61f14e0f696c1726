/* The live match: what it makes of each picture, and what it shows besides the court. */
#include "client/screens/app.h"
#include "client/screens/court.h"
#include "client/screens/invitation.h"
#include "client/screens/tunes.h"
#include "shared/cli/cli.h"

enum { FOOT_Y = 694, EDGE = 72 };

void match_begin(App *app, const Plan *plan) {
    app->match = (MatchState){.began_us = app->pacer.frame_us, .effects.striker = SIDE_NONE};
    app->helm = (Helm){0};
    app->toast_us = 0;
    visit_begin(&app->visit, plan, &app->settings, &app->records);
    app_go(app, match_screen);
}

void match_leave(App *app, Screen *screen) {
    visit_end(&app->visit);
    app->exit_on_failure = false;
    app->toast_us = 0;
    app_go(app, screen);
}

void match_copy_invite(App *app) {
    invite_format(&app->visit.offer.invite, app->match.shared);
    SDL_SetClipboardText(app->match.shared);
}

/* Only for the one who opened the room, and again if the router changes the address. */
static void share_invite(App *app) {
    const Visit *visit = &app->visit;
    const bool opened_it = visit->plan.kind == PLAN_HOST || visit->plan.wish == WISH_CREATE;
    if (opened_it && visit->has_invite && visit->offer.settled) {
        char invite[INVITE_SIZE];
        invite_format(&visit->offer.invite, invite);
        if (SDL_strcmp(invite, app->match.shared) != 0) {
            match_copy_invite(app);
            cli_print("%s", invite);
        }
    }
}

static void react(App *app, const Picture *picture) {
    MatchState *match = &app->match;
    effects_update(&match->effects, picture);
    play_cues(&app->sound, picture);
    const Notice news = news_notice(&match->before, picture);
    if (news.text[0] != '\0') {
        app_toast(app, news);
    }
    if (picture->cues & CUE_ARRIVAL && SDL_GetKeyboardFocus() == NULL) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_UNTIL_FOCUSED);
    }
    if (picture->cues & (CUE_ARRIVAL | CUE_MATCH_START)) {
        match->menu_open = false;
        app_go(app, match_screen);
    }
    if (match->before.phase != PHASE_OVER) {
        match->ending = *picture;
    }
    match->before = *picture;
}

/* The paddle stays with the mouse when that strays outside the window. */
static void follow_mouse_outside(App *app) {
    SDL_Point at;
    if (app->helm.by_mouse && window_mouse_outside(&app->window, &at)) {
        app->helm.mouse_y = canvas_from_window(app->ui.canvas, at.x, at.y).y;
    }
}

void match_step(App *app, Micros now) {
    Visit *visit = &app->visit;
    if (visit->plan.kind == PLAN_NONE) {
        return;
    }
    const bool was_joined = visit->joined;
    const bool on_court = app->screen == match_screen && app->match.overlay == OVERLAY_NONE;
    follow_mouse_outside(app);
    const Steering steering =
        helm_steer(&app->helm, &app->controls, app->settings.mouse && on_court, now);
    visit_frame(visit, app->screen == match_screen ? steering : (Steering){0}, now);
    if (visit->failure.kind != FAILURE_NONE) {
        problem_open(app, &visit->failure);
        return;
    }
    if (visit->joined && !was_joined && visit->plan.kind == PLAN_SERVER) {
        settings_remember_server(&app->settings, &visit->plan.server);
        app_apply_settings(app);
    }
    share_invite(app);
    react(app, &visit->picture);
    visit->picture.cues = 0;
}

static void draw_link(Ui *ui, const Picture *picture) {
    const Color color = picture->link_lost ? ALARM : picture->poor_link ? GOLD : MUTED;
    const int bars = picture->link_lost       ? 0
                     : picture->poor_link     ? 1
                     : picture->ping_ms > 120 ? 2
                                              : 3;
    const float x = CANVAS_WIDTH - EDGE - 22;
    for (int i = 0; i < 3; i++) {
        const float height = 6 + 5 * (float)i;
        draw_panel(ui->canvas, (Box){x + 8 * (float)i, FOOT_Y + 8 - height, 5, height}, 1.5F, 0,
                   i < bars ? color : LINE);
    }
    const TextStyle style = {SIZE_NOTE - 1, color, ALIGN_RIGHT, .tabular = true};
    if (picture->link_lost) {
        draw_text(&ui->pen, x - 10, FOOT_Y, style, "No link");
    } else {
        draw_textf(&ui->pen, x - 10, FOOT_Y, style, "%s%d ms",
                   picture->poor_link ? "Poor link · " : "", picture->ping_ms);
    }
}

static void draw_company(Ui *ui, const Picture *picture) {
    const TextStyle style = {SIZE_NOTE - 1, .color = MUTED};
    if (picture->own == SIDE_NONE && picture->phase != PHASE_WAITING) {
        const float width = ui_chip(ui, EDGE, FOOT_Y, ALIGN_LEFT, MUTED, "WATCHING");
        if (picture->spectators > 1) {
            draw_textf(&ui->pen, EDGE + width + 10, FOOT_Y, style, "with %d more",
                       picture->spectators - 1);
        }
    } else if (picture->seeking) {
        draw_text(&ui->pen, EDGE, FOOT_Y, style, "Looking for an opponent. Warm up meanwhile.");
    } else if (picture->spectators > 0) {
        draw_textf(&ui->pen, EDGE, FOOT_Y, style, "%d watching", picture->spectators);
    }
}

static void draw_controls(App *app, float y) {
    char keys[2 * KEY_NAME_SIZE + 4];
    char up[KEY_NAME_SIZE];
    SDL_strlcpy(up, key_legend(app->controls.keys[BINDING_UP][0]), sizeof up);
    SDL_snprintf(keys, sizeof keys, "%s / %s", up, key_legend(app->controls.keys[BINDING_DOWN][0]));
    SDL_FPoint at = {app->visit.picture.own == SIDE_LEFT ? 200 : CENTRE_X + 100, y};
    ui_hint(&app->ui, &at, keys, "Stick", "Move");
    app->match.menu_open |= ui_hint(&app->ui, &at, "Esc", "Start", "Menu");
}

/* Returns the height above which the court is still free. */
static float draw_waiting_invite(App *app) {
    const Visit *visit = &app->visit;
    const Picture *picture = &visit->picture;
    if (!visit->has_invite || picture->own == SIDE_NONE ||
        picture->seats[side_other(picture->own)].name.text[0] != '\0') {
        return FOOT_Y - 26;
    }
    const Notice reach =
        reach_notice(&visit->offer, visit->hosting != NULL, app->settings.open_router_port);
    const float width = 880;
    const float height = invitation_height(&app->ui, &reach, width);
    const Box box = {CENTRE_X - width / 2, FOOT_Y - 36 - height, width, height};
    draw_panel(app->ui.canvas, (Box){box.x - 24, box.y - 18, box.w + 48, box.h + 32}, 14, 0, PANEL);
    draw_invitation(&app->ui, box, visit, &reach, app->match.shared[0] != '\0');
    return box.y - 26;
}

static void draw_notices(App *app) {
    const Picture *picture = &app->visit.picture;
    const bool on_controller = app->controls.device == DEVICE_CONTROLLER;
    const Notice notices[] = {link_notice(picture, on_controller ? "Start" : "Esc"),
                              seat_notice(picture, on_controller ? "A" : "Enter")};
    float y = draw_waiting_invite(app) - 26;
    for (size_t i = 0; i < SDL_arraysize(notices); i++) {
        if (notices[i].text[0] != '\0') {
            ui_banner(&app->ui, y, notices[i].color, notices[i].text);
            y -= 54;
        }
    }
    if (picture->phase == PHASE_COUNTDOWN && picture->own != SIDE_NONE) {
        draw_controls(app, y);
    }
}

static void dialling(App *app) {
    const Plan *plan = &app->visit.plan;
    Ui *ui = &app->ui;
    bool cancelled = ui_take(ui, ACTION_BACK);
    /* Most connections open before a card could be read. */
    if (plan->kind == PLAN_SERVER && seconds_between(app->match.began_us, ui->now) > 0.2F) {
        char address[ADDRESS_SIZE];
        invite_format_address(&plan->server, address);
        const bool looking_up = connection_stage(app->visit.connection) == CONNECTION_LOOKING_UP;
        Box row =
            ui_dialog(ui, "Connecting",
                      notice(INK, "%s %s…", looking_up ? "Looking up" : "Calling", address).text);
        cancelled |= ui_next_button(ui, &row, "Cancel");
        const float swing = app->settings.reduced_motion
                                ? 0
                                : SDL_sinf(seconds_between(app->match.began_us, ui->now) * 5);
        const SDL_FPoint centre = {CENTRE_X + 300, row.y + row.h / 2};
        draw_paddle(ui->canvas, SIDE_LEFT, (SDL_FPoint){centre.x - 54, centre.y}, 0.45F, 0);
        draw_paddle(ui->canvas, SIDE_RIGHT, (SDL_FPoint){centre.x + 54, centre.y}, 0.45F, 0);
        draw_ball(ui->canvas, (SDL_FPoint){centre.x + 30 * SDL_asinf(swing), centre.y}, 0.6F, MUTED,
                  1);
    }
    if (cancelled) {
        match_leave(app, app->came_from);
    }
}

void match_screen(App *app) {
    const Picture *picture = &app->visit.picture;
    const bool calm = app->settings.reduced_motion;
    Ui *ui = &app->ui;
    if (app->visit.connection == NULL) {
        return;
    }
    if (picture->phase == PHASE_CONNECTING) {
        dialling(app);
        return;
    }
    draw_court(ui, picture, &app->match.effects, calm);
    draw_company(ui, picture);
    if (app->visit.plan.kind == PLAN_SERVER || picture->poor_link) {
        draw_link(ui, picture);
    }
    if (app->match.overlay == OVERLAY_NONE) {
        draw_notices(app);
    }
    /* A ball in play stays on top, even of a menu. */
    const bool still = picture->phase == PHASE_PAUSED || picture->phase == PHASE_OVER;
    if (still) {
        draw_pieces(ui, picture, &app->match.effects, calm);
    }
    if (still && app->match.overlay != OVERLAY_NONE) {
        const float dimming = 1 - afterglow(app->match.overlay_since_us, ui->now, 0.5F);
        canvas_fill(ui->canvas, (Box){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT},
                    color_fade(NIGHT, 0.55F * dimming));
    }
    match_overlay(app);
    if (!still && app->visit.connection != NULL) {
        draw_pieces(ui, picture, &app->match.effects, calm);
    }
}
