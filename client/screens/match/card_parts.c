/* The parts that several cards share. */
#include "client/screens/court/pairing.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

void card_score(App *app, const MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const Pairing pairing = pairing_of(render);
    const int returns = match->effects.endless_score;
    if (!match_is_under_way(render)) {
        return;
    }
    if (pairing.endless) {
        ui_text(ui, "score", SIZE_BODY, GOLD,
                tr_plural(ui->language, returns, "%d return", "%d returns", returns));
    } else {
        ui_pairing(ui, &pairing);
    }
}

Container match_dialog(App *app, const MatchState *match, const char *id, Text title, Text text) {
    Ui *ui = &app->ui;
    const Container card = ui_card(ui, id, 620);
    ui_heading(ui, title);
    card_score(app, match);
    ui_paragraph(ui, ROLE_TIMER, "text", (TextStyle){SIZE_NOTE + 2, .color = MUTED}, text);
    return card;
}

void menu_button(App *app, MatchState *match) {
    if (ui_button(&app->ui, "menu", tr(app->ui.language, "Menu"))) {
        match->opened = CARD_MENU;
    }
}

void big_screen_button(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool playing = render->own != SIDE_NONE && match_is_under_way(render);
    if (!playing && ui_button(ui, "big-screen", tr(ui->language, "Show on a big screen"))) {
        match->opened = match->shown = CARD_NONE;
        visit_become_big_screen(&app->visit);
    }
}

void social_buttons(App *app, MatchState *match, bool with_invite) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.render.room;
    const bool has_company = room->people_count > 1;
    /* TRANSLATORS: opens the list of phrases, such as "Good game". */
    if (room->may[MAY_SAY] && has_company && ui_button(ui, "say", tr(ui->language, "Say"))) {
        match->opened = CARD_PHRASES;
    }
    if (with_invite && app->visit.has_invite &&
        ui_button(ui, "invite", tr(ui->language, "Invite"))) {
        match->opened = CARD_INVITE;
    }
    if (room->kind == ROOM_PRIVATE && ui_button(ui, "room", tr(ui->language, "Room"))) {
        match->opened = CARD_ROOM;
    }
}
