/* The part of app.h about who is playing. */
#include "client/screens/app.h"

bool app_load_player(App *app, Player *player) {
    FileProblem problem;
    player->name = app->settings.name;
    if (app->outputs.folder == NULL) {
        return false;
    }
    const bool loaded = player_load_secret(app->outputs.folder, &player->secret, &problem);
    if (!loaded) {
        app_report_problem(app, &problem);
    }
    return loaded;
}

bool app_replace_player(App *app, const MovingPlayer *next) {
    Player present;
    FileProblem problem;
    /* A match that was still unsaved afterwards would go into the next player's records. */
    app_save_records(app);
    if (app->records.unsaved_count > 0 || !app_load_player(app, &present)) {
        return false;
    }
    if (!player_replace(app->outputs.folder, &present, &next->player.secret, &problem)) {
        app_report_problem(app, &problem);
        return false;
    }
    app_toast(app, (Notice){MINT, tr(app->ui.language, "You are now playing as %s.",
                                     next->player.name.text)});
    app->settings.name = next->player.name;
    app_save_settings(app);
    app_record(app, &(RecordEntry){.standing = next->standing});
    app_save_records(app);
    return true;
}

bool app_open_player_url(App *app, const char *text) {
    Destination destination = {.screen = SCREEN_BRING_PLAYER};
    destination.url_fault = player_url_read(text, &app->site, &destination.moving);
    if (destination.url_fault != PLAYER_URL_NONE) {
        navigation_push(&app->navigation, &destination);
    }
    return destination.url_fault != PLAYER_URL_NONE;
}
