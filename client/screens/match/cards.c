#include "client/screens/match/cards.h"

#include "client/screens/match/restart.h"
#include "client/screens/match/result_card.h"

/* The last point is seen to its end, and a key that was meant for it chooses nothing. */
static const float RESULT_AFTER_S = 0.7F;

/* How many people a host would throw out by leaving. */
static int guests(const Visit *visit) {
    const RenderState *render = &visit->render;
    int people = render->spectators;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        people += render->seats[side].name.text[0] != '\0';
    }
    return visit->request.kind == VISIT_HOST ? people - 1 : 0;
}

static void leave(App *app, MatchState *match) {
    if (guests(&app->visit) > 0) {
        match->opened = CARD_CLOSE_ROOM;
    } else {
        navigation_return_to(&app->navigation, SCREEN_MENU);
    }
}

static void close_room_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const int count = guests(&app->visit);
    const Notice warning =
        notice(INK, "The room is on this machine, so leaving ends the game for %d other %s.", count,
               count == 1 ? "person" : "people");
    const Container card = ui_dialog(ui, "Close the room?", warning.text);
    if (ui_button(ui, "Stay") || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    if (ui_button(ui, "Close the room")) {
        navigation_return_to(&app->navigation, SCREEN_MENU);
    }
    ui_end_card(ui, card);
}

static void menu_buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (ui_button(ui, visit->render.phase == PHASE_OVER ? "Back" : "Resume") ||
        ui_take(ui, ACTION_BACK) || ui_take(ui, ACTION_PAUSE)) {
        match->opened = CARD_NONE;
        if (visit->render.prompt == PROMPT_RESUME) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    restart_buttons(app);
    if (visit->render.can_end_match && ui_button(ui, "End match")) {
        visit_command(&app->visit, COMMAND_END_MATCH);
        match->opened = CARD_NONE;
    }
    if (visit->has_invite && visit->offer.settled && ui_button(ui, "Copy invite")) {
        copy_invite(app, &match->shared);
        app_toast(app, notice(MINT, "Invite copied"));
    }
    if (visit->request.kind == VISIT_HOST && guests(visit) == 0 &&
        visit->offer.reach != REACH_INTERNET && ui_button(ui, "Use a server")) {
        navigation_replace(&app->navigation, &(Route){SCREEN_JOIN, .request.mode = JOIN_CREATE});
    }
    if (ui_button(ui, "Settings")) {
        app_show(app, SCREEN_SETTINGS);
    }
    if (ui_button(ui, "Leave")) {
        leave(app, match);
    }
}

static void menu_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const Container card = ui_card(ui, 440);
    ui_heading(ui, render->prompt == PROMPT_RESUME ? "Paused"
                   : render->phase == PHASE_OVER   ? "Menu"
                                                   : "The match goes on");
    if (app->visit.has_invite) {
        draw_invitation(app, &match->shared);
    }
    menu_buttons(app, match);
    ui_end_card(ui, card);
}

static void ready_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Container card =
        ui_dialog(ui, "Your opponent is here", "Press any key, and the countdown starts.");
    match->opened = CARD_NONE;
    if (ui_button(ui, "Ready")) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
    if (ui_button(ui, "Leave")) {
        leave(app, match);
    }
    ui_end_card(ui, card);
    if (ui_take(ui, ACTION_BACK)) {
        ui_set_focus(ui, 1);
    } else if (ui_take_any(ui)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static bool takes_menu_key(Ui *ui) {
    return ui_take(ui, ACTION_BACK) || ui_take(ui, ACTION_PAUSE);
}

static void result(App *app, MatchState *match) {
    if (result_card(app, &match->ending, &match->progress)) {
        leave(app, match);
    } else if (takes_menu_key(&app->ui)) {
        match->opened = CARD_MENU;
    }
}

static void no_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    if (takes_menu_key(ui)) {
        match->opened = CARD_MENU;
    } else if ((render->prompt == PROMPT_UNPAIRED && ui_take_any(ui)) ||
               (prompt_takes_answer(render->prompt) &&
                (ui_take(ui, ACTION_ACCEPT) || ui_take(ui, ACTION_CLICK)))) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

static Card card_for(const MatchState *match, const RenderState *render) {
    if (render->prompt == PROMPT_READY && match->opened != CARD_CLOSE_ROOM) {
        return CARD_READY;
    }
    if (match->opened != CARD_NONE) {
        return match->opened;
    }
    if (render->phase == PHASE_OVER) {
        const bool seen = seconds_between(match->ending.time_us, render->time_us) >= RESULT_AFTER_S;
        return seen ? CARD_RESULT : CARD_NONE;
    }
    return render->prompt == PROMPT_RESUME ? CARD_MENU : CARD_NONE;
}

void cards_choose(App *app, MatchState *match) {
    const Card card = card_for(match, &app->visit.render);
    if (card != match->shown) {
        match->shown = card;
        match->shown_since_us = app->ui.now;
        ui_set_position(&app->ui, (UiPosition){0});
    }
}

void cards_run(App *app, MatchState *match) {
    static void (*const CARDS[])(App *, MatchState *) = {
        [CARD_NONE] = no_card,
        [CARD_MENU] = menu_card,
        [CARD_READY] = ready_card,
        [CARD_RESULT] = result,
        [CARD_CLOSE_ROOM] = close_room_card,
    };
    CARDS[match->shown](app, match);
    if (match->opened != CARD_NONE) {
        visit_command(&app->visit, COMMAND_PAUSE);
    }
}
