/* The card that Esc opens: the way back to the match, the way out, and the room's other cards. */
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/restart.h"

static void request_button(App *app, MatchState *match, RequestKind kind, const char *label) {
    if (request_allowed(kind, app->visit.render.room.may) && ui_button(&app->ui, label)) {
        visit_request(&app->visit, (Request){.kind = kind});
        match->opened = CARD_NONE;
    }
}

static const char *time_out_label(const RenderState *render) {
    const bool held_by_opponent = render->own != SIDE_NONE && render->room.phase == ROOM_TIME_OUT &&
                                  !render->room.time_out[render->own];
    return held_by_opponent ? "Let it run on" : "Time-out";
}

static void room_buttons(App *app, MatchState *match) {
    const RenderState *render = &app->visit.render;
    request_button(app, match, REQUEST_PLAY_ON, "Play on for points");
    request_button(app, match, REQUEST_END_MATCH,
                   match_is_under_way(render) ? "End match" : "Stop waiting");
    request_button(app, match, REQUEST_TIME_OUT, time_out_label(render));
    social_buttons(app, match, true);
}

void social_buttons(App *app, MatchState *match, bool with_invite) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.render.room;
    const bool has_company = room->people_count > 1;
    if (room->may[MAY_SAY] && has_company && ui_button(ui, "Say")) {
        match->opened = CARD_PHRASES;
    }
    if (with_invite && app->visit.has_invite && ui_button(ui, "Invite")) {
        match->opened = CARD_INVITE;
    }
    if (room->kind == ROOM_PRIVATE && ui_button(ui, "Room")) {
        match->opened = CARD_ROOM;
    }
}

void menu_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool paused = render->prompt == PROMPT_RESUME;
    const bool still = render->phase == PHASE_OVER || render->phase == PHASE_PAUSED;
    const Container card = ui_card(ui, 440);
    ui_heading(ui, paused ? "Paused" : still ? "Menu" : "The match goes on");
    if (render->room.may[MAY_END_MATCH]) {
        ui_text(ui, SIZE_NOTE, GOLD,
                match_is_under_way(render)
                    ? "Your opponent is away. If you end the match, they forfeit it."
                    : "Your opponent is away. If you stop waiting, they lose their seat.");
    }
    const Notice cover = cover_notice(render);
    ui_text(ui, SIZE_NOTE, cover.color, cover.text);
    if (ui_button(ui, still && !paused ? "Back" : "Resume") || ui_take(ui, ACTION_BACK) ||
        ui_take(ui, ACTION_PAUSE)) {
        match->opened = CARD_NONE;
        if (paused) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    restart_buttons(app);
    room_buttons(app, match);
    if (ui_button(ui, "Settings")) {
        app_show(app, SCREEN_SETTINGS);
    }
    if (ui_button(ui, "Leave")) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
}
