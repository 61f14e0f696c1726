/* The card that Esc opens: the way back to the match, the way out, and the room's other cards. */
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/restart.h"

static void request_button(App *app, MatchState *match, RequestKind kind, const char *id,
                           Text label) {
    if (request_allowed(kind, app->visit.render.room.may) && ui_button(&app->ui, id, label)) {
        visit_request(&app->visit, (Request){.kind = kind});
        match->opened = CARD_NONE;
    }
}

static void room_buttons(App *app, MatchState *match) {
    const Language *language = app->ui.language;
    const RenderState *render = &app->visit.render;
    request_button(app, match, REQUEST_PLAY_ON, "play-on", tr(language, "Play on for points"));
    if (match_is_under_way(render)) {
        request_button(app, match, REQUEST_END_MATCH, "end-match", tr(language, "End match"));
    } else {
        request_button(app, match, REQUEST_END_MATCH, "stop-waiting", tr(language, "Stop waiting"));
    }
    if (render->own != SIDE_NONE && render->room.phase == ROOM_TIME_OUT &&
        !render->room.time_out[render->own]) {
        /* TRANSLATORS: agrees that the opponent's time-out may last as long as they need. */
        request_button(app, match, REQUEST_TIME_OUT, "let-it-run", tr(language, "Let it run on"));
    } else {
        request_button(app, match, REQUEST_TIME_OUT, "time-out", tr(language, "Time-out"));
    }
    if (render->room.cup.stage != CUP_NONE) {
        cup_button(app, match);
    }
    social_buttons(app, match, true);
}

static Text absence_text(const Language *language, const RenderState *render) {
    if (!render->room.may[MAY_END_MATCH]) {
        return NO_TEXT;
    }
    return match_is_under_way(render)
               ? tr(language, "Your opponent is away. If you end the match, they forfeit it.")
               : tr(language, "Your opponent is away. If you stop waiting, they lose their seat.");
}

void menu_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const RenderState *render = &app->visit.render;
    const bool paused = render->prompt == PROMPT_RESUME;
    const bool waiting = !paused && (render->phase == PHASE_OVER || render->phase == PHASE_PAUSED);
    const Container card = ui_card(ui, "match-menu", 440);
    if (paused) {
        ui_heading(ui, tr(language, "Paused"));
    } else {
        ui_heading(ui, waiting ? tr(language, "Menu") : tr(language, "The match goes on"));
    }
    card_score(app, match);
    ui_text(ui, "absence", SIZE_NOTE, GOLD, absence_text(language, render));
    ui_notice(ui, ROLE_STATUS, "cover", cover_notice(language, render));
    ui_notice(ui, ROLE_TEXT, "time-outs", time_outs_notice(language, render));
    if (ui_button(ui, "resume", waiting ? tr(language, "Back") : tr(language, "Resume")) ||
        ui_take(ui, ACTION_BACK) || ui_take(ui, ACTION_PAUSE)) {
        match->opened = CARD_NONE;
        if (paused) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    restart_buttons(app);
    room_buttons(app, match);
    if (ui_button(ui, "settings", tr(ui->language, "Settings"))) {
        app_show(app, SCREEN_SETTINGS);
    }
    if (ui_button(ui, "leave", tr(ui->language, "Leave"))) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
}
