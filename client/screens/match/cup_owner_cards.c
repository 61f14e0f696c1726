/* The cards on which the room's owner starts a cup, and ends one early. */
#include "client/screens/court/cup_text.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"

enum { CARD_WIDTH = 680 };

static const uint8_t MINUTES[] = {1, 3, 5, 8, 10, 12, 15, 20, 30, 45, 60, 90, CUP_MOST_MINUTES};
static const uint8_t POINTS[] = {3, 5, 7, 11};

/* The nearest of the choices above or below `value`, which need not be one of them. It wraps. */
static uint8_t step_through(const uint8_t *choices, size_t count, uint8_t value, int step) {
    for (size_t i = 0; i < count && step != 0; i++) {
        const uint8_t choice = choices[step > 0 ? i : count - 1 - i];
        if ((choice - value) * step > 0) {
            return choice;
        }
    }
    if (step == 0) {
        return value;
    }
    return step > 0 ? choices[0] : choices[count - 1];
}

void open_cup_plan(App *app, MatchState *match) {
    match->cup_plan = cup_plan_resolve(app->visit.render.room.cup.plan);
    match->opened = CARD_CUP_PLAN;
}

void cup_button(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.render.room;
    if (room->cup.stage != CUP_NONE) {
        if (ui_button(ui, "standings", tr(ui->language, "Standings"))) {
            match->opened = CARD_CUP;
        }
    } else if (room->may[MAY_START_CUP] &&
               ui_button(ui, "start-a-cup", tr(ui->language, "Start a cup"))) {
        open_cup_plan(app, match);
    }
}

static void choices(Ui *ui, CupPlan *plan) {
    const Language *language = ui->language;
    const int longer =
        ui_choice(ui, "cup-minutes", tr(language, "Heats"),
                  tr_plural(language, plan->minutes, "%d minute", "%d minutes", plan->minutes));
    plan->minutes = step_through(MINUTES, SDL_arraysize(MINUTES), plan->minutes, longer);
    const int more = ui_choice(ui, "cup-points", tr(language, "Matches"),
                               tr(language, "First to %d", plan->points));
    plan->points = step_through(POINTS, SDL_arraysize(POINTS), plan->points, more);
}

static void send(App *app, MatchState *match, Request request) {
    visit_request(&app->visit, request);
    match->opened = CARD_NONE;
}

void cup_plan_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const RenderState *render = &app->visit.render;
    const Container card = ui_card(ui, "cup-plan", CARD_WIDTH);
    ui_heading(ui, tr(language, "Start a cup"));
    ui_text(ui, "about", SIZE_NOTE, MUTED,
            tr(language, "Everyone plays at once, match after match. Then the best meet in the "
                         "finals. It takes at least three players."));
    choices(ui, &match->cup_plan);
    ui_gap(ui, GAP);
    if (match_is_under_way(render)) {
        ui_text(ui, "stops", SIZE_NOTE, GOLD,
                tr(language, "The match that is being played stops, and does not count."));
    }
    if (ui_button(ui, "start-cup", tr(language, "Start the cup"))) {
        send(app, match, (Request){REQUEST_START_CUP, .cup = match->cup_plan});
    }
    /* TRANSLATORS: gets the room ready for a cup, and starts no match until the owner says so. */
    if (ui_button(ui, "open-cup", tr(language, "Wait for people"))) {
        send(app, match, (Request){REQUEST_OPEN_CUP, .cup = match->cup_plan});
    }
    if (ui_button(ui, "back", tr(language, "Back")) || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    ui_gap(ui, GAP);
    ui_text(ui, "match-rules", SIZE_LABEL, MUTED, cup_match_rules_text(language, match->cup_plan));
    ui_end_card(ui, card);
}

void cup_end_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const RoomView *room = &app->visit.render.room;
    const bool has_leader = room->cup.count > 0 && cup_row_has_played(&room->cup.standings[0]);
    const Text text =
        has_leader ? tr(language, "If you end it now, every match stops, and %s is the champion.",
                        room->cup.standings[0].name.text)
                   : tr(language, "No match has been finished, so there is no champion.");
    const Container card = match_dialog(app, match, "cup-end", tr(language, "End the cup?"), text);
    if (ui_button(ui, "decline", tr(language, "Cancel")) || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    if (room->may[MAY_END_HEATS] && ui_button(ui, "end-heats", tr(language, "Go to the finals"))) {
        send(app, match, (Request){.kind = REQUEST_END_HEATS});
    }
    if (ui_button(ui, "agree", tr(language, "End now"))) {
        send(app, match, (Request){.kind = REQUEST_END_CUP});
    }
    ui_end_card(ui, card);
}
