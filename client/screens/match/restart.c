#include "client/screens/match/restart.h"

#include "client/screens/court/characters.h"

/* Fits every level's name, so that the other buttons stay put. */
enum { LEVEL_BUTTON_WIDTH = 216 };

static bool has_level(const VisitRequest *request) {
    return request->kind == VISIT_ALONE && !request->two_players && request->rival == 0 &&
           !rules_are_endless(request->rules);
}

void restart_buttons(App *app) {
    Ui *ui = &app->ui;
    const VisitRequest *request = &app->visit.request;
    if (request->kind == VISIT_ALONE && ui_button(ui, "Restart")) {
        const Destination destination = {SCREEN_MATCH, .request = *request,
                                         .sources = {app->paddle_inputs[SIDE_LEFT].source,
                                                     app->paddle_inputs[SIDE_RIGHT].source}};
        navigation_replace(&app->navigation, &destination);
    }
    if (has_level(request) &&
        ui_button_at(ui, layout_inline(&ui->layout, LEVEL_BUTTON_WIDTH, ROW_HEIGHT),
                     notice(INK, "Level: %s", level_title(app->settings.level)).text)) {
        app->settings.level = level_after(app->settings.level, 1);
        app_apply_settings(app);
        app_toast(app, notice(INK, "Restart to play %s.", level_title(app->settings.level)));
    }
}
