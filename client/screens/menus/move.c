/* Moving a player between devices: their link, bringing one here, and going back to whoever that
 * replaced. */
#include "client/platform/system.h"
#include "client/screens/screens.h"
#include "client/screens/ui/qr_code.h"

enum { PANEL_WIDTH = 620, QR_SIZE = 340, LISTED = 8 };

typedef enum Step { STEP_CHOOSE, STEP_WARN, STEP_SHOW } Step;

typedef struct MoveState {
    Step step;
    char url[PLAYER_URL_SIZE]; /* empty until the player has read the warning */
    Player aside[LISTED];
    size_t aside_count;
    int changes; /* give the rows new ids, so that a double click does not go back twice */
} MoveState;

static Text warning(const Language *language) {
    return tr(language, "Anyone who sees your link can play as you, and run your rooms. Keep it "
                        "from other people, and off streams and shared screens.");
}

static void make_url(App *app, MoveState *move) {
    app_refresh_records(app);
    MovingPlayer moving = {.standing = records_standing(&app->records.records)};
    if (app_load_player(app, &moving.player)) {
        player_url_format(&moving, &app->site, move->url);
        move->step = STEP_SHOW;
    }
}

static void warning_card(App *app, MoveState *move) {
    Ui *ui = &app->ui;
    const Container card = ui_dialog(ui, "link-warning", tr(ui->language, "Your link is a secret"),
                                     warning(ui->language));
    /* Enter alone must not agree. */
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        move->step = STEP_CHOOSE;
    }
    if (ui_button(ui, "show-it", tr(ui->language, "Show the link"))) {
        make_url(app, move);
    }
    ui_end_card(ui, card);
}

static void url_page(App *app, MoveState *move) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Container page = ui_page(ui, tr(language, "Your link"));
    ui_text(ui, "help", SIZE_BODY, MUTED,
            system_is_page()
                ? tr(language, "Scan or open it on the other device. Save a copy too, since a "
                               "browser may forget you after a week away.")
                : tr(language, "On the other computer, choose Bring a player here, and paste it."));
    ui_text(ui, "warning", SIZE_NOTE, GOLD, warning(language));
    const bool copied = clipboard_holds(&app->clipboard, move->url);
    if (ui_button(ui, "copy", copied ? tr(language, "Copied") : tr(language, "Copy the link"))) {
        clipboard_copy(&app->clipboard, move->url);
    }
    ui_gap(ui, GAP);
    Box square = layout_block(&ui->layout, SDL_min(QR_SIZE, 0.6F * ui->bounds.h));
    square.w = SDL_min(square.w, square.h);
    ui_node(ui, ROLE_IMAGE, "qr-code", square, tr(language, "The link as a QR code").chars);
    draw_qr_code(ui->canvas, square, move->url);
    if (ui_end_page(ui, page)) {
        clipboard_cancel(&app->clipboard);
        move->url[0] = '\0';
        move->step = STEP_CHOOSE;
    }
}

static void list_set_aside(App *app, MoveState *move) {
    if (app->outputs.folder != NULL) {
        move->aside_count = players_set_aside(app->outputs.folder, move->aside, LISTED);
    }
}

static void choices_page(App *app, MoveState *move) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Container page = ui_page(ui, tr(language, "Move to another device"));
    ui_text(ui, "help", SIZE_BODY, MUTED,
            tr(language,
               "You are playing as %s. Your link takes your name, rating and beaten rivals to "
               "another device, and your rooms will know you there.",
               app->settings.name.text));
    ui->layout.column.w = SDL_min(ui->layout.column.w, PANEL_WIDTH);
    const Container panel = ui_panel(ui, "choices", NO_TEXT);
    if (ui_row(ui, "show-link", tr(language, "Show my link"), NO_TEXT)) {
        move->step = STEP_WARN;
    }
    if (ui_row(ui, "bring-player", tr(language, "Bring a player here"), NO_TEXT)) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_ASK, .question = QUESTION_PLAYER_URL});
    }
    ui_help(ui, tr(language, "Paste the link that the other device showed."));
    for (size_t i = 0; i < move->aside_count; i++) {
        const MovingPlayer earlier = {.player = move->aside[i]};
        /* TRANSLATORS: %s is a player who used to play on this device. */
        const Text label = tr(language, "Go back to %s", earlier.player.name.text);
        if (ui_row(ui, verbatim("go-back.%d", (int)i + move->changes * LISTED).chars, label,
                   NO_TEXT) &&
            app_replace_player(app, &earlier)) {
            move->changes++;
            list_set_aside(app, move);
        }
        ui_help(ui, tr(language, "Their records come back too, and nobody's are lost."));
    }
    ui_end_panel(ui, panel);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void move_run(App *app, void *state) {
    MoveState *move = state;
    if (move->step == STEP_WARN) {
        warning_card(app, move);
    } else if (move->step == STEP_SHOW) {
        url_page(app, move);
    } else {
        choices_page(app, move);
    }
}

static void move_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    list_set_aside(app, state);
}

const Screen MOVE_SCREEN = {sizeof(MoveState), .open = move_open, .run = move_run};
