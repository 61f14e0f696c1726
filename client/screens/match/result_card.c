#include "client/screens/match/result_card.h"

#include "client/screens/court/scoreboard.h"
#include "client/screens/match/notices.h"

static Notice result_notice(App *app) {
    const RenderState *render = &app->visit.render;
    const Notice link = link_notice(render, "");
    if (link.text[0] != '\0') {
        return link;
    }
    if (render->own == SIDE_NONE) {
        return render->prompt == PROMPT_SEAT_OFFERED ? notice(GOLD, "A seat is free.")
                                                     : notice(MUTED, "Waiting for the next match…");
    }
    const SeatRenderState *rival = &render->seats[side_other(render->own)];
    if (!rival->computer && rival->wants_rematch) {
        return notice(MINT, "%s wants a rematch.", rival->name.text);
    }
    if (!rival->computer && render->seats[render->own].wants_rematch) {
        return notice(INK, "Waiting for %s to agree…", rival->name.text);
    }
    const char *detail = "";
    const SaveState save =
        app->outputs.recorder ? recorder_state(app->outputs.recorder, &detail) : SAVE_NONE;
    return save == SAVE_FAILED ? notice(ALARM, "%s", detail)
                               : notice(MUTED, "%s", save == SAVE_DONE ? "Saved in Replays." : "");
}

bool result_card(App *app, const RenderState *ending) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const Container card = ui_card(ui, SUMMARY_WIDTH);
    ui->title = "Result";
    draw_summary(ui, layout_block(&ui->layout, SUMMARY_HEIGHT + GAP), ending);
    const Notice status = result_notice(app);
    ui_text(ui, SIZE_NOTE, status.color, status.text);
    const bool seated = render->own != SIDE_NONE;
    const bool asked = seated && render->seats[render->own].wants_rematch;
    if ((seated || render->prompt == PROMPT_SEAT_OFFERED) && ui_button(ui, !seated ? "Take the seat"
                                                                           : asked ? "Asked"
                                                                                   : "Rematch")) {
        visit_command(&app->visit, COMMAND_ACCEPT);
    }
    const bool leave = ui_button(ui, "Leave");
    ui_end_card(ui, card);
    return leave;
}
