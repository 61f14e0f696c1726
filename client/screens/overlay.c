/* The cards over a live match: its menu, the call to a new opponent, and the result. */
#include "client/screens/app.h"
#include "client/screens/invitation.h"
#include "client/screens/scoreboard.h"

/* The last point is seen to its end, and a key that was meant for it chooses nothing. */
static const float RESULT_AFTER_S = 0.7F;

static void resume(App *app) {
    app->match.menu_open = false;
    if (app->visit.render.prompt == PROMPT_RESUME) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static void menu_buttons(App *app, Box row) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (ui_next_button(ui, &row, "Resume") || ui_take(ui, ACTION_BACK) ||
        ui_take(ui, ACTION_PAUSE)) {
        resume(app);
    }
    if (visit->render.can_end_match && ui_next_button(ui, &row, "End match")) {
        visit_command(&app->visit, COMMAND_END_MATCH);
        app->match.menu_open = false;
    }
    if (visit->has_invite && visit->offer.settled && ui_next_button(ui, &row, "Copy invite")) {
        match_copy_invite(app);
        app_toast(app, notice(MINT, "Invite copied"));
    }
    if (visit->request.kind == VISIT_HOST && visit->render.phase == PHASE_PAUSED &&
        visit->offer.reach != REACH_INTERNET && ui_next_button(ui, &row, "Use a server")) {
        match_leave(app, join_screen);
        app_toast(app, notice(INK, "Type a server's address, then choose Open a private room."));
    }
    if (ui_next_button(ui, &row, "Settings")) {
        app_go(app, settings_screen);
    }
    if (ui_next_button(ui, &row, "Leave")) {
        match_leave(app, menu_screen);
    }
}

static void menu(App *app) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const bool paused = visit->render.prompt == PROMPT_RESUME;
    const Notice reach =
        reach_notice(&visit->offer, visit->hosting != NULL, app->settings.open_router_port);
    /* With room to spare, as letters are rounded to whole pixels in a small window. */
    const float width = visit->has_invite ? 960.0F : visit->render.can_end_match ? 690.0F : 490.0F;
    const float invitation = visit->has_invite ? invitation_height(ui, &reach, width) + 24 : 0;
    const Box room = ui_card(ui, width, 72 + invitation + BUTTON_HEIGHT);
    ui->title = paused ? "Paused" : "The match goes on";
    draw_text(&ui->pen, room.x, room.y + 18, (TextStyle){SIZE_TITLE, INK, .fit = room.w},
              ui->title);
    if (visit->has_invite) {
        draw_invitation(ui, (Box){room.x, room.y + 72, room.w, invitation}, visit, &reach,
                        app->match.shared[0] != '\0');
    }
    menu_buttons(app, (Box){room.x, room.y + room.h - BUTTON_HEIGHT, room.w, BUTTON_HEIGHT});
}

static void ready(App *app) {
    Ui *ui = &app->ui;
    Box row = ui_dialog(ui, "Your opponent is here", "Press any key, and the countdown starts.");
    if (ui_next_button(ui, &row, "Ready")) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
    if (ui_next_button(ui, &row, "Leave")) {
        match_leave(app, menu_screen);
    }
    app->match.menu_open = false;
    if (ui_take(ui, ACTION_BACK)) {
        ui->focus = 1;
    } else if (ui_take_any(ui)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static Notice result_notice(App *app) {
    const RenderState *render = &app->visit.render;
    const Notice link = link_notice(render, "");
    if (link.text[0] != '\0') {
        return link;
    }
    if (render->own == SIDE_NONE) {
        return render->prompt == PROMPT_SEAT_OFFERED ? notice(GOLD, "A seat is free.")
                                                     : notice(MUTED, "Waiting for the next match…");
    }
    const SeatRenderState *rival = &render->seats[side_other(render->own)];
    if (!rival->computer && rival->wants_rematch) {
        return notice(MINT, "%s wants a rematch.", rival->name.text);
    }
    if (!rival->computer && render->seats[render->own].wants_rematch) {
        return notice(INK, "Waiting for %s to agree…", rival->name.text);
    }
    const char *detail = "";
    const SaveState save =
        app->outputs.recorder ? recorder_state(app->outputs.recorder, &detail) : SAVE_NONE;
    return save == SAVE_FAILED ? notice(ALARM, "%s", detail)
                               : notice(MUTED, "%s", save == SAVE_DONE ? "Saved in Replays." : "");
}

static void result(App *app) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    ui->title = "Result";
    const Box room = ui_card(ui, SUMMARY_WIDTH, SUMMARY_HEIGHT + 32 + BUTTON_HEIGHT);
    draw_summary(ui, room, &app->match.ending);
    const Notice status = result_notice(app);
    ui_banner(ui, room.y + room.h + 120, status.color, status.text);
    const bool seated = render->own != SIDE_NONE;
    const bool asked = seated && render->seats[render->own].wants_rematch;
    Box button = {CENTRE_X - 110, room.y + room.h - BUTTON_HEIGHT, 220, BUTTON_HEIGHT};
    if (seated || render->prompt == PROMPT_SEAT_OFFERED) {
        button.x = CENTRE_X - 8 - button.w;
        if (ui_button(ui, button, !seated ? "Take the seat" : asked ? "Asked" : "Rematch")) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
        button.x = CENTRE_X + 8;
    }
    if (ui_button(ui, button, "Leave") || ui_take(ui, ACTION_BACK)) {
        match_leave(app, menu_screen);
    }
}

static void play(App *app) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    if (ui_take(ui, ACTION_BACK) || ui_take(ui, ACTION_PAUSE)) {
        app->match.menu_open = true;
    } else if ((render->prompt == PROMPT_UNPAIRED && ui_take_any(ui)) ||
               (render->prompt == PROMPT_SEAT_OFFERED &&
                (ui_take(ui, ACTION_ACCEPT) || ui_take(ui, ACTION_CLICK)))) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

void match_choose_overlay(App *app) {
    const RenderState *render = &app->visit.render;
    MatchState *match = &app->match;
    Overlay overlay =
        match->menu_open || render->prompt == PROMPT_RESUME ? OVERLAY_MENU : OVERLAY_NONE;
    if (render->prompt == PROMPT_READY) {
        overlay = OVERLAY_READY;
    } else if (render->phase == PHASE_OVER) {
        const bool seen = seconds_between(match->ending.time_us, render->time_us) >= RESULT_AFTER_S;
        overlay = seen ? OVERLAY_RESULT : OVERLAY_NONE;
        match->menu_open = false;
    }
    if (overlay != match->overlay) {
        match->overlay = overlay;
        match->overlay_since_us = app->ui.now;
        app->ui.focus = 0;
    }
}

void match_overlay(App *app) {
    static Screen *const OVERLAYS[] = {[OVERLAY_NONE] = play,
                                       [OVERLAY_MENU] = menu,
                                       [OVERLAY_READY] = ready,
                                       [OVERLAY_RESULT] = result};
    OVERLAYS[app->match.overlay](app);
    if (app->match.menu_open) {
        visit_command(&app->visit, COMMAND_PAUSE);
    }
}
