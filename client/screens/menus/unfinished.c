/* Offers again the match against the computer that a reload or a closed tab cut short. */
#include "client/screens/court/pairing.h"
#include "client/screens/screens.h"

static Text where_it_stopped(const Language *language, const UnfinishedMatch *match,
                             const Name *name) {
    const int *points = match->score.points;
    /* TRANSLATORS: the player's points, the computer's, and its level or a rival's name. */
    const Text stopped = tr(language, "Your match stopped at %d–%d against %s.", points[SIDE_LEFT],
                            points[SIDE_RIGHT], level_title(language, match->level).chars);
    if (match->rules.best_of <= 1) {
        return stopped;
    }
    const int *wins = match->score.wins;
    const Pairing series = {.names = {name, &(Name){""}},
                            .levels = {LEVEL_UNSET, match->level},
                            .score.points = {wins[SIDE_LEFT], wins[SIDE_RIGHT]}};
    return text_sentences(stopped, tr(language, "Best of %d: %s.", match->rules.best_of,
                                      pairing_text(language, &series).chars));
}

static void unfinished_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const VisitRequest *request = state;
    const Text text = where_it_stopped(ui->language, &request->unfinished, &app->settings.name);
    const Container card =
        ui_dialog(ui, "unfinished", tr(ui->language, "Your match is waiting"), text);
    if (ui_button(ui, "carry-on", tr(ui->language, "Carry on"))) {
        navigation_pop(&app->navigation);
        app_play(app, request);
    }
    if (ui_button(ui, "give-it-up", tr(ui->language, "Give it up")) || ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

static void unfinished_open(App *app, void *state, const Destination *destination) {
    (void)app;
    *(VisitRequest *)state = destination->request;
}

const Screen UNFINISHED_SCREEN = {sizeof(VisitRequest), .open = unfinished_open,
                                  .run = unfinished_run};
