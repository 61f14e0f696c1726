/* The question before anything that cannot be undone. Enter and Esc both decline. */
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

typedef struct Wording {
    const char *id;
    Text title, text, decline, agree;
} Wording;

void ask_to_confirm(MatchState *match, Confirmation confirmation) {
    match->opened = CARD_CONFIRM;
    match->confirming = confirmation;
}

void leave_match(App *app, MatchState *match) {
    if (visit_guests(&app->visit) > 0) {
        ask_to_confirm(match, CONFIRM_CLOSE_ROOM);
    } else {
        navigation_return_to(&app->navigation, SCREEN_MENU);
    }
}

static bool series_is_unfinished(const RenderState *render) {
    const RoomView *room = &render->room;
    return render->rules.best_of > 1 && room->series_winner == SIDE_NONE &&
           room->series[SIDE_LEFT] + room->series[SIDE_RIGHT] > 0;
}

void sit_out(App *app, MatchState *match) {
    const RenderState *render = &app->visit.render;
    if (render->own != SIDE_NONE && (match_is_under_way(render) || series_is_unfinished(render))) {
        ask_to_confirm(match, CONFIRM_SIT_OUT);
    } else {
        visit_request(&app->visit, (Request){.kind = REQUEST_SIT_OUT});
    }
}

static Wording wording_for(const Language *language, const Visit *visit, const MatchState *match) {
    const int guests = visit_guests(visit);
    switch (match->confirming) {
    case CONFIRM_CLOSE_ROOM:
        return (Wording){"confirm-close", tr(language, "Close the room?"),
                         tr_plural(language, guests,
                                   "The room is on this machine, so leaving ends the game for %d "
                                   "other person. To take a break, sit out instead.",
                                   "The room is on this machine, so leaving ends the game for %d "
                                   "other people. To take a break, sit out instead.",
                                   guests),
                         tr(language, "Stay"), tr(language, "Close the room")};
    case CONFIRM_SIT_OUT:
        if (visit->render.room.cup.stage != CUP_NONE) {
            return (Wording){"confirm-sit-out", tr(language, "Sit out?"),
                             tr(language, "You forfeit this match, and keep your earlier results."),
                             tr(language, "Keep playing"), tr(language, "Sit out")};
        }
        return (Wording){
            "confirm-sit-out", tr(language, "Sit out?"),
            match_is_under_way(&visit->render)
                ? tr(language, "You give up your seat in the middle of a match.")
                : tr(language, "Your series is not over. It ends if a match starts without you."),
            tr(language, "Keep playing"), tr(language, "Sit out")};
    case CONFIRM_REMOVE:
        return (Wording){
            "confirm-remove", tr(language, "Remove from the room?"),
            tr(language, "%s is sent away. To keep them from coming back, also make a new invite.",
               match->person.name.text),
            tr(language, "Cancel"), tr(language, "Remove")};
    default:
        return (Wording){
            "confirm-new-invite", tr(language, "Make a new invite?"),
            tr(language, "The old link and code no longer lead here. Everyone who is here stays."),
            tr(language, "Cancel"), tr(language, "New invite")};
    }
}

static void carry_out(App *app, MatchState *match) {
    static const RequestKind REQUESTS[] = {[CONFIRM_SIT_OUT] = REQUEST_SIT_OUT,
                                           [CONFIRM_REMOVE] = REQUEST_REMOVE,
                                           [CONFIRM_NEW_INVITE] = REQUEST_NEW_INVITE};
    if (match->confirming == CONFIRM_CLOSE_ROOM) {
        app->quit |= app->close_pressed;
        navigation_return_to(&app->navigation, SCREEN_MENU);
    } else {
        visit_request(&app->visit,
                      (Request){REQUESTS[match->confirming], .person = match->person.id});
    }
}

void confirm_card(App *app, MatchState *match) {
    static const Card NEXT[] = {[CONFIRM_REMOVE] = CARD_ROOM, [CONFIRM_NEW_INVITE] = CARD_INVITE};
    Ui *ui = &app->ui;
    const Wording wording = wording_for(ui->language, &app->visit, match);
    const Container card = match_dialog(app, match, wording.id, wording.title, wording.text);
    const bool declined = ui_button(ui, "decline", wording.decline) || ui_take(ui, ACTION_BACK);
    const bool agreed = ui_button(ui, "agree", wording.agree);
    ui_end_card(ui, card);
    if (agreed) {
        carry_out(app, match);
    }
    if (agreed || declined) {
        app->close_pressed = false;
        match->opened = NEXT[match->confirming];
    }
}
