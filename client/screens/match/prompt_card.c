/* The cards by which the room asks this player something. */
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

bool prompt_has_card(const RenderState *render) {
    const Prompt prompt = render->prompt;
    return prompt == PROMPT_READY || prompt == PROMPT_PLAY_OR_WATCH ||
           prompt == PROMPT_SEAT_OFFERED || prompt == PROMPT_END_TIME_OUT;
}

static void accept_button(App *app, const char *label) {
    if (ui_button(&app->ui, label)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static void ready(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Container card = ui_dialog(ui, "Your opponent is here",
                                     ui_by_touch(ui) ? "Tap, and the countdown starts."
                                                     : "Press any key, and the countdown starts.");
    accept_button(app, "Ready");
    if (ui_button(ui, "Leave")) {
        leave_match(app, match);
    }
    ui_end_card(ui, card);
    if (ui_take(ui, ACTION_BACK)) {
        ui_set_focus(ui, 1);
    } else if (ui_take_any(ui)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static void play_or_watch(App *app) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool offered = render->prompt == PROMPT_SEAT_OFFERED;
    const Notice text = offered ? turn_notice(render)
                                : notice(INK, "Both seats are taken. Join the queue to play next.");
    const Container card = ui_dialog(ui, offered ? "Your turn" : "Play or watch?", text.text);
    accept_button(app, offered ? "Take the seat" : "Play next");
    if (ui_button(ui, "Just watch")) {
        visit_request(&app->visit, (Request){.kind = REQUEST_SIT_OUT});
    }
    ui_end_card(ui, card);
}

static void time_out(App *app) {
    const int seconds = app->visit.render.room.timer_s;
    const Notice text =
        seconds > 0 ? notice(INK, "The match goes on in %d s, or when you are ready.", seconds)
                    : notice(INK, "The match goes on when you are both ready.");
    const Container card = ui_dialog(&app->ui, "Time-out", text.text);
    accept_button(app, "Play on");
    ui_end_card(&app->ui, card);
}

void prompt_card(App *app, MatchState *match) {
    const Prompt prompt = app->visit.render.prompt;
    if (prompt == PROMPT_READY) {
        ready(app, match);
    } else if (prompt == PROMPT_END_TIME_OUT) {
        time_out(app);
    } else {
        play_or_watch(app);
    }
}
