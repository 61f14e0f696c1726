#include "client/screens/match/dialling_card.h"

#include "client/screens/court/court.h"

/* Most connections open before a card could be read. */
static const float SHOWN_AFTER_S = 0.2F;

static void draw_tiny_rally(Canvas *canvas, SDL_FPoint centre, float seconds) {
    const float across = 30 * SDL_asinf(SDL_sinf(5 * seconds));
    draw_paddle(canvas, SIDE_LEFT, (SDL_FPoint){centre.x - 54, centre.y}, 0.45F, 0);
    draw_paddle(canvas, SIDE_RIGHT, (SDL_FPoint){centre.x + 54, centre.y}, 0.45F, 0);
    draw_ball(canvas, (SDL_FPoint){centre.x + across, centre.y}, 0.6F, MUTED, 1);
}

bool dialling_card(App *app, float waited_s) {
    const VisitRequest *request = &app->visit.request;
    Ui *ui = &app->ui;
    bool cancelled = ui_take(ui, ACTION_BACK);
    if (request->kind == VISIT_SERVER && waited_s > SHOWN_AFTER_S) {
        char address[ADDRESS_SIZE];
        invite_format_address(&request->server, address);
        const bool looking_up = connection_stage(app->visit.connection) == CONNECTION_LOOKING_UP;
        const Container card = ui_dialog(ui, "dialling", tr(ui->language, "Connecting"),
                                         looking_up ? tr(ui->language, "Looking for %s…", address)
                                                    : tr(ui->language, "Calling %s…", address));
        const Box rally = layout_block(&ui->layout, ROW_HEIGHT + GAP);
        draw_tiny_rally(ui->canvas, (SDL_FPoint){box_centre(rally).x, rally.y + ROW_HEIGHT / 2.0F},
                        app->settings.reduced_motion ? 0 : waited_s);
        cancelled |= ui_button(ui, "cancel", tr(ui->language, "Cancel"));
        ui_end_card(ui, card);
    }
    return cancelled;
}
