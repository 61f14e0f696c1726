/* Asks before a player's link replaces whoever plays on this device, or says what is wrong with it.
 */
#include "client/screens/screens.h"

#include <string.h>

typedef struct BringState {
    MovingPlayer moving;
    PlayerUrlFault fault;
    bool same_person;
} BringState;

static Text question(const App *app, const BringState *bring) {
    const Language *language = app->ui.language;
    if (bring->same_person) {
        return tr(language, "This is your own link. It brings the name and rating that you had "
                            "when it was made, and leaves your other records as they are.");
    }
    /* TRANSLATORS: Both are the name of the player who is being replaced. */
    return tr(language,
              "This replaces %s on this device. Their records are kept, and Settings can go back "
              "to %s at any time. Use only a link that you made yourself.",
              app->settings.name.text, app->settings.name.text);
}

static void show_standing(Ui *ui, const Standing *standing) {
    if (standing->rating.value != 0) {
        ui_text(ui, "rating", SIZE_NOTE, INK,
                tr(ui->language, "Rating %d", standing->rating.value));
    }
    if (standing->rivals_beaten > 0) {
        ui_text(ui, "rivals", SIZE_NOTE, INK,
                tr_plural(ui->language, standing->rivals_beaten, "%d rival beaten",
                          "%d rivals beaten", standing->rivals_beaten));
    }
}

static void bring_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const BringState *bring = state;
    const bool good = bring->fault == PLAYER_URL_GOOD;
    const char *name = bring->moving.player.name.text;
    const Container card =
        good ? ui_dialog(ui, "bring-player", tr(language, "Play as %s here?", name),
                         question(app, bring))
             : ui_dialog(ui, "bad-link", tr(language, "This link does not work"),
                         player_url_fault_text(language, bring->fault));
    show_standing(ui, &bring->moving.standing);
    /* Enter alone must not agree. */
    if (ui_button(ui, "back", tr(language, "Back")) || ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    if (good && ui_button(ui, "replace", tr(language, "Play as %s", name)) &&
        app_replace_player(app, &bring->moving)) {
        /* That screen has the way to undo this. */
        navigation_return_to(&app->navigation, SCREEN_MENU);
        app_show(app, SCREEN_MOVE);
    }
    ui_end_card(ui, card);
}

static void bring_open(App *app, void *state, const Destination *destination) {
    BringState *bring = state;
    Player present;
    bring->fault = destination->url_fault;
    if (bring->fault == PLAYER_URL_GOOD) {
        bring->moving = destination->moving;
        bring->same_person =
            app_load_player(app, &present) &&
            memcmp(&present.secret, &bring->moving.player.secret, sizeof present.secret) == 0;
    }
}

const Screen BRING_PLAYER_SCREEN = {sizeof(BringState), .open = bring_open, .run = bring_run};
