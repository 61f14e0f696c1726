/* The live match on the screen: the court, and what is said around it. */
#include "client/screens/app.h"
#include "client/screens/court.h"
#include "client/screens/invitation.h"
#include "client/screens/scoreboard.h"

enum { FOOT_Y = 694, EDGE = 72 };

static void draw_link(Ui *ui, const RenderState *render) {
    const Color color = render->link_lost ? ALARM : render->poor_link ? GOLD : MUTED;
    const int bars = render->link_lost ? 0 : render->poor_link ? 1 : render->ping_ms > 120 ? 2 : 3;
    const float x = CANVAS_WIDTH - EDGE - 22;
    for (int i = 0; i < 3; i++) {
        const float height = 6 + 5 * (float)i;
        draw_panel(ui->canvas, (Box){x + 8 * (float)i, FOOT_Y + 8 - height, 5, height}, 1.5F, 0,
                   i < bars ? color : LINE);
    }
    const TextStyle style = {SIZE_NOTE - 1, color, ALIGN_RIGHT, .tabular = true};
    if (render->link_lost) {
        draw_text(&ui->pen, x - 10, FOOT_Y, style, "No link");
    } else if (render->ping_ms > 0) {
        draw_textf(&ui->pen, x - 10, FOOT_Y, style, "%s%d ms",
                   render->poor_link ? "Poor link · " : "", render->ping_ms);
    }
}

static void draw_company(Ui *ui, const RenderState *render) {
    const TextStyle style = {SIZE_NOTE - 1, .color = MUTED};
    if (render->own == SIDE_NONE && render->phase != PHASE_WAITING) {
        const float width = ui_chip(ui, EDGE, FOOT_Y, ALIGN_LEFT, MUTED, "WATCHING");
        if (render->spectators > 1) {
            draw_textf(&ui->pen, EDGE + width + 10, FOOT_Y, style, "with %d more",
                       render->spectators - 1);
        }
    } else if (render->seeking) {
        draw_text(&ui->pen, EDGE, FOOT_Y, style, "Looking for an opponent. Warm up meanwhile.");
    } else if (render->spectators > 0) {
        draw_textf(&ui->pen, EDGE, FOOT_Y, style, "%d watching", render->spectators);
    }
}

static void draw_controls(App *app, float y) {
    char keys[2 * KEY_NAME_SIZE + 4];
    char up[KEY_NAME_SIZE];
    SDL_strlcpy(up, key_legend(app->controls.keys[BINDING_UP][0]), sizeof up);
    SDL_snprintf(keys, sizeof keys, "%s / %s", up, key_legend(app->controls.keys[BINDING_DOWN][0]));
    SDL_FPoint at = {app->visit.render.own == SIDE_LEFT ? 200 : CENTRE_X + 100, y};
    ui_hint(&app->ui, &at, keys, "Stick", "Move");
    app->match.menu_open |= ui_hint(&app->ui, &at, "Esc", "Start", "Menu");
}

/* Returns the height above which the court is still free. */
static float draw_waiting_invite(App *app) {
    const Visit *visit = &app->visit;
    const RenderState *render = &visit->render;
    if (!visit->has_invite || render->own == SIDE_NONE ||
        render->seats[side_other(render->own)].name.text[0] != '\0') {
        return FOOT_Y - 22;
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
    const RenderState *render = &app->visit.render;
    const bool on_controller = app->controls.device == DEVICE_CONTROLLER;
    const Notice notices[] = {link_notice(render, on_controller ? "Start" : "Esc"),
                              seat_notice(render, on_controller ? "A" : "Enter"),
                              app_shown_toast(app)};
    float bottom = draw_waiting_invite(app);
    for (size_t i = 0; i < SDL_arraysize(notices); i++) {
        bottom = ui_banner(&app->ui, bottom, notices[i].color, notices[i].text);
    }
    if (render->phase == PHASE_COUNTDOWN && render->own != SIDE_NONE) {
        draw_controls(app, bottom - 30);
    }
}

static void draw_tiny_rally(Canvas *canvas, SDL_FPoint centre, float seconds) {
    const float across = 30 * SDL_asinf(SDL_sinf(5 * seconds));
    draw_paddle(canvas, SIDE_LEFT, (SDL_FPoint){centre.x - 54, centre.y}, 0.45F, 0);
    draw_paddle(canvas, SIDE_RIGHT, (SDL_FPoint){centre.x + 54, centre.y}, 0.45F, 0);
    draw_ball(canvas, (SDL_FPoint){centre.x + across, centre.y}, 0.6F, MUTED, 1);
}

static void dialling(App *app) {
    const VisitRequest *request = &app->visit.request;
    Ui *ui = &app->ui;
    const float waited_s = seconds_between(app->match.began_us, ui->now);
    bool cancelled = ui_take(ui, ACTION_BACK);
    /* Most connections open before a card could be read. */
    if (request->kind == VISIT_SERVER && waited_s > 0.2F) {
        char address[ADDRESS_SIZE];
        invite_format_address(&request->server, address);
        const bool looking_up = connection_stage(app->visit.connection) == CONNECTION_LOOKING_UP;
        const Notice doing = notice(INK, "%s %s…", looking_up ? "Looking up" : "Calling", address);
        Box row = ui_dialog(ui, "Connecting", doing.text);
        cancelled |= ui_next_button(ui, &row, "Cancel");
        draw_tiny_rally(ui->canvas, (SDL_FPoint){CENTRE_X + 300, row.y + row.h / 2},
                        app->settings.reduced_motion ? 0 : waited_s);
    }
    if (cancelled) {
        match_leave(app, app->came_from);
    }
}

static void draw_surroundings(App *app) {
    const RenderState *render = &app->visit.render;
    const bool calm = app->settings.reduced_motion;
    Ui *ui = &app->ui;
    draw_court(ui, render, &app->match.effects, calm);
    if (app->match.overlay != OVERLAY_RESULT) {
        draw_scoreboard(ui, render, &app->match.effects, calm);
    }
    draw_company(ui, render);
    if (app->visit.request.kind == VISIT_SERVER || render->poor_link) {
        draw_link(ui, render);
    }
    if (app->match.overlay == OVERLAY_NONE) {
        draw_notices(app);
    }
}

void match_screen(App *app) {
    const RenderState render = app->visit.render;
    const MatchState *match = &app->match;
    Ui *ui = &app->ui;
    if (app->visit.connection == NULL) {
        return;
    }
    if (render.phase == PHASE_CONNECTING) {
        dialling(app);
        return;
    }
    match_choose_overlay(app);
    draw_surroundings(app);
    const bool still = render.phase == PHASE_PAUSED || render.phase == PHASE_OVER;
    if (still && match->overlay != OVERLAY_NONE) {
        const float dimming = 1 - afterglow(match->overlay_since_us, ui->now, 0.2F);
        draw_pieces(ui, &render, &match->effects, true);
        canvas_fill(ui->canvas, (Box){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT},
                    color_fade(NIGHT, 0.55F * dimming));
        match_overlay(app);
    } else {
        /* A ball in play stays on top, even of the menu. */
        match_overlay(app);
        draw_pieces(ui, &render, &match->effects, app->settings.reduced_motion);
    }
}
