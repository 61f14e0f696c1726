/* The fixed phrases that people can say, and the switch that hides those of others. */
#include "client/screens/match/card_kinds.h"

void phrases_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Container card = ui_card(ui, "phrases", 440);
    const bool has_keys = !ui_by_touch(ui) && !ui_by_controller(ui);
    ui_set_title(ui, tr(ui->language, "Say"));
    card_score(app, match);
    for (Phrase phrase = PHRASE_GOOD_GAME; phrase < PHRASE_COUNT; phrase++) {
        if (ui_row(ui, verbatim("phrase.%d", phrase).chars, phrase_words(ui->language, phrase),
                   has_keys ? verbatim("%d", phrase) : NO_TEXT)) {
            visit_request(&app->visit, (Request){REQUEST_SAY, .phrase = phrase});
            match->opened = CARD_NONE;
        }
    }
    if (ui_toggle(ui, "phrases", tr(ui->language, "Show what others say"),
                  &app->settings.phrases)) {
        app_apply_settings(app);
    }
    ui_gap(ui, GAP);
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    ui_end_card(ui, card);
}
