/* The cup's card: where it has got to, this player's place and next match, and the standings. It
 * shows by itself whenever there is no ball to look at, and the player can open it at any time. */
#include "client/screens/court/cup_text.h"
#include "client/screens/court/pairing.h"
#include "client/screens/court/podium.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/cup_notices.h"
#include "client/screens/ui/table.h"

enum { CARD_WIDTH = 760 };

bool cup_has_card(const RenderState *render) {
    const CupStage stage = render->room.cup.stage;
    return stage == CUP_OPEN || stage == CUP_PODIUM ||
           (stage != CUP_NONE && (render->phase == PHASE_OVER || render->room.phase == ROOM_IDLE));
}

static Text status_text(const Language *language, const CupView *cup, const CupRow *row) {
    if (row->round != ROUND_HEATS) {
        return cup_round_text(language, row->round);
    }
    if (cup->stage == CUP_PODIUM || row->status == ENTRANT_FREE) {
        return NO_TEXT;
    }
    return row->status == ENTRANT_PLAYING ? tr_in(language, "person", "Playing")
                                          : tr_in(language, "person", "Away");
}

static void standings(Ui *ui, const CupView *cup) {
    const Language *language = ui->language;
    const TableColumn columns[] = {
        {"place", verbatim("#"), "128"},
        {"name", tr(language, "Player"), NULL},
        /* TRANSLATORS: a column of a cup's standings: matches won less matches lost. */
        {"score", tr_in(language, "standings", "Score"), "+99"},
        {"won", tr_in(language, "standings", "Won"), "99"},
        {"lost", tr_in(language, "standings", "Lost"), "99"},
        /* TRANSLATORS: a column of a cup's standings: points won less points lost. */
        {"points", tr_in(language, "standings", "Points"), "+999"},
        /* TRANSLATORS: a column of a cup's standings, which says "Playing" or "Final", say. */
        {"status", tr_in(language, "standings", "Status"), "WWWWWWW"},
    };
    /* Before the start there is nothing to rank, and in a narrow card names need the room. */
    int shown = ui->layout.column.w < CARD_WIDTH * 0.8F ? 3 : (int)SDL_arraysize(columns);
    if (cup->stage == CUP_OPEN) {
        shown = 2;
    }
    Table table = ui_table(ui, "standings", tr(language, "Standings"), columns, shown, cup->count,
                           TAKES_FOCUS);
    while (ui_next_row(ui, &table.rows)) {
        const int place = table.rows.index + 1;
        const CupRow *row = &cup->standings[place - 1];
        const bool own = place == cup->own_place;
        const Text cells[] = {
            verbatim("%d", place),
            own ? tr(language, "%s (you)", row->name.text) : cup_name_text(language, row),
            cup_score_text(row),
            verbatim("%d", row->wins),
            verbatim("%d", row->losses),
            verbatim("%+d", row->points_won - row->points_lost),
            status_text(language, cup, row),
        };
        const bool absent = row->status == ENTRANT_AWAY || row->status == ENTRANT_OUT;
        const Color others = absent ? MUTED : INK;
        ui_table_row(ui, &table, verbatim("entrant.%d", row->number).chars, cells,
                     own ? GOLD : others, 0);
    }
    ui_end_table(ui);
}

static Text result_heading(const Language *language, const RenderState *ending) {
    if (ending->own == ending->winner) {
        return tr(language, "You win!");
    }
    const Name *name = &ending->seats[ending->winner].name;
    return tr(language, "%s wins", name->text);
}

static Text result_reason(const Language *language, const RenderState *ending) {
    if (ending->room.forfeited[SIDE_LEFT] || ending->room.forfeited[SIDE_RIGHT]) {
        const Side side = ending->room.forfeited[SIDE_LEFT] ? SIDE_LEFT : SIDE_RIGHT;
        return tr(language, "%s forfeited the match.", ending->seats[side].name.text);
    }
    return score_winner(ending->score) == SIDE_NONE ? tr(language, "The match's clock ran out.")
                                                    : NO_TEXT;
}

static void result(Ui *ui, const RenderState *ending) {
    const Pairing pairing = pairing_of(ending);
    ui_heading(ui, result_heading(ui->language, ending));
    ui_pairing(ui, &pairing);
    ui_text(ui, "small-print", SIZE_NOTE, MUTED, result_reason(ui->language, ending));
}

static void podium(Ui *ui, const CupView *cup) {
    const CupRow *champion = cup_view_champion(cup);
    if (champion == NULL) {
        ui_heading(ui, cup_stage_text(ui->language, cup)); /* the rows are a moment behind */
        return;
    }
    ui_heading(ui, cup->own_place == 1
                       ? tr(ui->language, "You are the champion")
                       : tr(ui->language, "%s is the champion", champion->name.text));
    draw_podium(ui, cup);
}

/* The matches of the finals that have yet to start. */
static void draw_ties(Ui *ui, const CupView *cup) {
    for (const CupRow *row = cup->standings; row < cup->standings + cup->count; row++) {
        const CupRow *opponent = cup_view_opponent(cup, row);
        if (row->round != ROUND_HEATS && row->status != ENTRANT_PLAYING && opponent != NULL &&
            opponent > row) {
            /* TRANSLATORS: two names, who are about to play each other. */
            ui_text(ui, verbatim("tie.%d", row->number).chars, SIZE_BODY, INK,
                    tr(ui->language, "%s against %s", row->name.text, opponent->name.text));
        }
    }
}

static void top_of_card(App *app, const MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const CupView *cup = &render->room.cup;
    const bool at_result = render->phase == PHASE_OVER && match->ending.winner != SIDE_NONE;
    if (cup->stage == CUP_PODIUM) {
        podium(ui, cup);
    } else if (at_result) {
        result(ui, &match->ending);
    } else {
        ui_heading(ui, cup_stage_text(ui->language, cup));
        card_score(app, match);
    }
    if (cup->stage == CUP_OPEN) {
        ui_text(ui, "plan", SIZE_BODY, INK, cup_plan_text(ui->language, cup->plan));
    }
    draw_ties(ui, cup);
    const TextStyle style = {SIZE_BODY, .color = GOLD};
    ui_paragraph(ui, ROLE_STATUS, "own-place", style, cup_place_text(ui->language, cup));
    ui_notice(ui, ROLE_STATUS, "next", cup_next_notice(ui->language, render));
    ui_notice(ui, ROLE_TIMER, "cup-clock", (Notice){INK, cup_clock_text(ui->language, cup)});
}

static void owner_buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RoomView *room = &app->visit.render.room;
    if (room->may[MAY_START_CUP] && ui_button(ui, "start-cup", tr(ui->language, "Start the cup"))) {
        visit_request(&app->visit, (Request){REQUEST_START_CUP, .cup = room->cup.plan});
    }
    if (room->may[MAY_START_CUP] && ui_button(ui, "change-cup", tr(ui->language, "Change"))) {
        open_cup_plan(app, match);
    }
}

static void buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const bool *may = render->room.may;
    const CupStage stage = render->room.cup.stage;
    if (match->opened == CARD_CUP && !cup_has_card(render) &&
        (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK))) {
        match->opened = CARD_NONE;
    }
    owner_buttons(app, match);
    if (may[MAY_PLAY] && stage <= CUP_HEATS &&
        ui_button(ui, "play", tr(ui->language, "Join the cup"))) {
        visit_request(&app->visit, (Request){.kind = REQUEST_PLAY});
    }
    if (stage == CUP_OPEN && app->visit.has_invite &&
        ui_button(ui, "invite", tr(ui->language, "Invite"))) {
        match->opened = CARD_INVITE;
    }
    menu_button(app, match);
    if (!may[MAY_PLAY] && may[MAY_SIT_OUT] && stage <= CUP_HEATS &&
        ui_button(ui, "sit-out", tr(ui->language, "Sit out"))) {
        sit_out(app, match);
    }
    /* TRANSLATORS: ends the cup early. */
    if (may[MAY_END_CUP] && stage != CUP_PODIUM &&
        ui_button(ui, "end-cup", tr_in(ui->language, "cup", "End"))) {
        match->opened = CARD_CUP_END;
    }
}

void cup_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const CupView *cup = &app->visit.render.room.cup;
    const Text rules = cup_match_rules_text(ui->language, cup->plan);
    const Container card = ui_card(ui, cup->stage == CUP_PODIUM ? "podium" : "cup", CARD_WIDTH);
    top_of_card(app, match);
    buttons(app, match);
    ui_gap(ui, GAP);
    ui_text(ui, "ranking", SIZE_LABEL, MUTED,
            cup->stage == CUP_OPEN ? rules : cup_ranking_text(ui->language));
    standings(ui, cup);
    if (cup->stage != CUP_OPEN && cup->stage != CUP_PODIUM) {
        ui_gap(ui, GAP);
        ui_text(ui, "match-rules", SIZE_LABEL, MUTED, rules);
    }
    ui_end_card(ui, card);
}
