/* Offers again the match against the computer that a reload or a closed tab cut short. */
#include "client/screens/court/characters.h"
#include "client/screens/screens.h"

static void unfinished_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const VisitRequest *request = state;
    const UnfinishedMatch *match = &request->unfinished;
    /* TRANSLATORS: the player's points, the computer's, and its level or a rival's name. */
    const Text text =
        tr(ui->language, "Your match stopped at %d–%d against %s.", match->points[SIDE_LEFT],
           match->points[SIDE_RIGHT], level_title(ui->language, match->level).chars);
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
