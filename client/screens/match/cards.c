#include "client/screens/match/cards.h"

#include "client/screens/match/card_kinds.h"

static const Shortcut INVITE_SHORTCUT = {SDL_SCANCODE_I, SDL_CONTROLLER_BUTTON_Y};
static const Shortcut ROOM_SHORTCUT = {SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_INVALID};
static const Shortcut SAY_SHORTCUT = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_X};
static const Shortcut TIME_OUT_SHORTCUT = {SDL_SCANCODE_T, SDL_CONTROLLER_BUTTON_INVALID};

/* The last point is seen to its end, and a key that was meant for it chooses nothing. */
static const float RESULT_AFTER_S = 0.7F;

static void no_card(App *app, MatchState *match) {
    (void)match;
    Ui *ui = &app->ui;
    if (app->visit.render.prompt == PROMPT_UNPAIRED && ui->press.action != ACTION_BACK &&
        ui_take_any(ui)) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
}

/* Takes the key for that card, which closes it again if it is open. */
static void card_shortcut(Ui *ui, MatchState *match, Card card, bool available, Shortcut shortcut) {
    if (available && ui_take_shortcut(ui, shortcut)) {
        match->opened = match->opened == card ? CARD_NONE : card;
    }
}

/* These work whichever card is showing, unless it has taken the press. */
static void shortcuts(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.render.room;
    if (ui_take(ui, ACTION_BACK) || ui_take(ui, ACTION_PAUSE)) {
        /* A warm-up pauses on the invite. */
        const bool warming_up =
            room->phase == ROOM_WARM_UP && room->may[MAY_PAUSE] && match->shown == CARD_NONE;
        match->opened = warming_up ? CARD_INVITE : CARD_MENU;
    }
    card_shortcut(ui, match, CARD_INVITE, app->visit.has_invite, INVITE_SHORTCUT);
    card_shortcut(ui, match, CARD_ROOM, room->kind == ROOM_PRIVATE, ROOM_SHORTCUT);
    card_shortcut(ui, match, CARD_PHRASES, room->may[MAY_SAY], SAY_SHORTCUT);
    if (room->may[MAY_TIME_OUT] && ui_take_shortcut(ui, TIME_OUT_SHORTCUT)) {
        visit_request(&app->visit, (Request){.kind = REQUEST_TIME_OUT});
    }
    for (Phrase phrase = PHRASE_GOOD_GAME; phrase < PHRASE_COUNT && room->may[MAY_SAY]; phrase++) {
        const SDL_Scancode digit = SDL_SCANCODE_1 + phrase - PHRASE_GOOD_GAME;
        if (ui_take_shortcut(ui, (Shortcut){digit, SDL_CONTROLLER_BUTTON_INVALID})) {
            visit_request(&app->visit, (Request){REQUEST_SAY, .phrase = phrase});
            match->opened = match->opened == CARD_PHRASES ? CARD_NONE : match->opened;
        }
    }
}

static Card card_for(const MatchState *match, const RenderState *render) {
    if (match->opened != CARD_NONE) {
        return match->opened;
    }
    const bool over = render->phase == PHASE_OVER;
    if (over && seconds_between(match->ending.time_us, render->time_us) < RESULT_AFTER_S) {
        return CARD_NONE;
    }
    /* The result card has its own button for a seat that is offered. */
    if (prompt_has_card(render) && !(over && render->prompt == PROMPT_SEAT_OFFERED)) {
        return CARD_PROMPT;
    }
    if (cup_has_card(render)) {
        return CARD_CUP;
    }
    return over                              ? CARD_RESULT
           : waits_for_a_friend(render)      ? CARD_INVITE
           : render->prompt == PROMPT_RESUME ? CARD_MENU
                                             : CARD_NONE;
}

/* A cup's card closes when what it is about has passed. */
static bool is_outdated(Card card, const RoomView *room) {
    return (card == CARD_CUP && room->cup.stage == CUP_NONE) ||
           (card == CARD_CUP_PLAN && !room->may[MAY_START_CUP]) ||
           (card == CARD_CUP_END && (!room->may[MAY_END_CUP] || room->cup.stage == CUP_PODIUM));
}

void cards_choose(App *app, MatchState *match) {
    if (is_outdated(match->opened, &app->visit.render.room)) {
        match->opened = CARD_NONE;
    }
    const Card card = card_for(match, &app->visit.render);
    if (card != match->shown) {
        match->shown = card;
        match->shown_since_us = app->ui.now;
    }
}

void cards_run(App *app, MatchState *match) {
    static void (*const CARDS[])(App *, MatchState *) = {
        [CARD_NONE] = no_card,           [CARD_MENU] = menu_card,       [CARD_PROMPT] = prompt_card,
        [CARD_RESULT] = result_card,     [CARD_INVITE] = invite_card,   [CARD_ROOM] = room_card,
        [CARD_PHRASES] = phrases_card,   [CARD_CONFIRM] = confirm_card, [CARD_CUP] = cup_card,
        [CARD_CUP_PLAN] = cup_plan_card, [CARD_CUP_END] = cup_end_card,
    };
    CARDS[match->shown](app, match);
    shortcuts(app, match);
    if (match->opened != CARD_NONE) {
        visit_command(&app->visit, COMMAND_PAUSE);
    }
    /* The next press must meet the card that this one has led to. */
    app->ui.layout.changed |= card_for(match, &app->visit.render) != match->shown;
}
