/* The cards by which the room asks this player something. */
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

bool prompt_has_card(const RenderState *render) {
    const Prompt prompt = render->prompt;
    return prompt == PROMPT_READY || prompt == PROMPT_PLAY_OR_WATCH ||
           prompt == PROMPT_SEAT_OFFERED || prompt == PROMPT_END_TIME_OUT;
}

static void accept_button(App *app, const char *id, Text label) {
    if (ui_button(&app->ui, id, label)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static void ready(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Container card =
        match_dialog(app, match, "ready-prompt", tr(language, "Your opponent is here"),
                     ui_by_touch(ui) ? tr(language, "Tap, and the countdown starts.")
                                     : tr(language, "Press any key, and the countdown starts."));
    accept_button(app, "ready", tr(language, "Ready"));
    if (ui_button(ui, "leave", tr(ui->language, "Leave"))) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
    const bool moves_focus = ui->press.action == ACTION_NEXT || ui->press.action == ACTION_PREVIOUS;
    if (ui_take(ui, ACTION_BACK)) {
        ui_set_focus(ui, "leave");
    } else if (!moves_focus && ui_take_any(ui)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static void end_with_just_watch(App *app, MatchState *match, Container card) {
    Ui *ui = &app->ui;
    if (ui_button(ui, "just-watch", tr(ui->language, "Just watch"))) {
        visit_request(&app->visit, (Request){.kind = REQUEST_SIT_OUT});
    }
    menu_button(app, match);
    ui_end_card(ui, card);
}

static void play_or_watch(App *app, MatchState *match) {
    const Language *language = app->ui.language;
    const Container card =
        match_dialog(app, match, "play-or-watch", tr(language, "Play or watch?"),
                     tr(language, "Both seats are taken. Join the queue to play next."));
    accept_button(app, "play-next", tr(language, "Play next"));
    end_with_just_watch(app, match, card);
}

static void still_in_cup(App *app, MatchState *match) {
    const Language *language = app->ui.language;
    const Container card = match_dialog(
        app, match, "still-there", tr(language, "Are you still there?"),
        tr(language,
           "Your paddle did not move in that match. You get no new opponent until you answer."));
    accept_button(app, "keep-playing", tr(language, "Keep playing"));
    end_with_just_watch(app, match, card);
}

static void seat_offered(App *app, MatchState *match) {
    const Language *language = app->ui.language;
    const Container card = match_dialog(app, match, "your-turn", tr(language, "Your turn"),
                                        turn_notice(language, &app->visit.render).text);
    accept_button(app, "take-the-seat", tr(language, "Take the seat"));
    end_with_just_watch(app, match, card);
}

static void time_out(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const int seconds = app->visit.render.room.timer_s;
    const Text text =
        seconds > 0 ? tr(language, "The match goes on in %d s, or when you are ready.", seconds)
                    : tr(language, "The match goes on when you are both ready.");
    const Container card =
        match_dialog(app, match, "time-out-prompt", tr(language, "Time-out"), text);
    ui_notice(ui, ROLE_TEXT, "time-outs", time_outs_notice(language, &app->visit.render));
    accept_button(app, "end-time-out", tr(language, "Play on"));
    menu_button(app, match);
    ui_end_card(ui, card);
}

void prompt_card(App *app, MatchState *match) {
    switch (app->visit.render.prompt) {
    case PROMPT_READY:
        ready(app, match);
        break;
    case PROMPT_END_TIME_OUT:
        time_out(app, match);
        break;
    case PROMPT_SEAT_OFFERED:
        seat_offered(app, match);
        break;
    default:
        if (app->visit.render.room.cup.stage != CUP_NONE) {
            still_in_cup(app, match);
        } else {
            play_or_watch(app, match);
        }
    }
}
