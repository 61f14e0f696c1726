#include "client/screens/match/restart.h"

#include "client/screens/court/characters.h"

static bool has_level(const VisitRequest *request) {
    return request->kind == VISIT_ALONE && !request->two_players && request->rival == 0 &&
           !rules_are_endless(request->rules);
}

static Text level_label(const Language *language, Level level) {
    return tr(language, "Level: %s", level_title(language, level).chars);
}

/* It is as wide as the longest level's name needs, so that the other buttons stay put. */
static bool level_button(Ui *ui, Level chosen) {
    float width = 0;
    for (Level level = LEVEL_CLASSIC; level < LEVEL_COUNT; level++) {
        width = fmaxf(width, ui_button_width(ui, level_label(ui->language, level)));
    }
    return ui_button_at(ui, "level", layout_inline(&ui->layout, width, ROW_HEIGHT),
                        level_label(ui->language, chosen));
}

bool level_has_changed(const App *app) {
    const Level playing = app->visit.render.seats[SIDE_RIGHT].level;
    return has_level(&app->visit.request) &&
           character_of(playing) != character_of(app->settings.level);
}

void restart_match(App *app) {
    const Destination destination = {
        SCREEN_MATCH, .request = app->visit.request,
        .sources = {app->paddle_inputs[SIDE_LEFT].source, app->paddle_inputs[SIDE_RIGHT].source}};
    navigation_replace(&app->navigation, &destination);
}

void restart_buttons(App *app) {
    Ui *ui = &app->ui;
    const VisitRequest *request = &app->visit.request;
    if (request->kind == VISIT_ALONE && ui_button(ui, "restart", tr(ui->language, "Restart"))) {
        restart_match(app);
    }
    if (has_level(request) && level_button(ui, app->settings.level)) {
        app->settings.level = level_after(app->settings.level, 1);
        app_apply_settings(app);
        app_toast(app, (Notice){INK, tr(ui->language,
                                        "The new level starts with a restart or a rematch.")});
    }
}
