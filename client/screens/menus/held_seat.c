/* Offers back the seat that a crash left behind. */
#include "client/screens/screens.h"

static void held_seat_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const Destination *destination = state;
    const VisitRequest *request = &destination->request;
    char address[ADDRESS_SIZE];
    invite_format_address(&request->server, address);
    const Text text = tr(ui->language,
                         "The game closed in the middle of a match on %s. Take your seat back "
                         "now, or you may lose it.",
                         address);
    const Container card =
        ui_dialog(ui, "held-seat", tr(ui->language, "Your seat is waiting"), text);
    if (ui_button(ui, "take-it-back", tr(ui->language, "Take it back"))) {
        navigation_pop(&app->navigation);
        app_play(app, request);
    }
    if (ui_button(ui, "give-it-up", tr(ui->language, "Give it up"))) {
        visit_give_up_seat(&app->outputs, &destination->seat);
        navigation_pop(&app->navigation);
    }
    if (ui_take(ui, ACTION_BACK)) {
        ui_set_focus(ui, "give-it-up");
    }
    ui_end_card(ui, card);
}

static void held_seat_open(App *app, void *state, const Destination *destination) {
    (void)app;
    *(Destination *)state = *destination;
}

const Screen HELD_SEAT_SCREEN = {sizeof(Destination), .open = held_seat_open, .run = held_seat_run};
