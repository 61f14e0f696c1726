#include "client/screens/menus/senses.h"

#include "client/screens/court/guide.h"

enum { COLUMN_WIDTH = 340, SMALLEST_TEXT = 100, LARGEST_TEXT = 200, TEXT_STEP = 25 };

static void ear_toggle(App *app) {
    Ui *ui = &app->ui;
    Settings *settings = &app->settings;
    if (ui_toggle(ui, "play-by-ear", tr(ui->language, "Play by ear"), &settings->play_by_ear)) {
        /* Someone who cannot see the switch hears that it is on, even if the game was silent. */
        if (settings->play_by_ear) {
            settings->mute = false;
            settings->volume = settings->volume > 0 ? settings->volume : settings_default().volume;
        }
        app_apply_settings(app);
        guide_announce(&app->sound, settings->play_by_ear);
    }
    ui_help(ui, tr(ui->language,
                   "A tone tells you where the ball is, so you can play without seeing it."));
}

void ear_switch(App *app) {
    Ui *ui = &app->ui;
    Columns columns = layout_columns(&ui->layout, 3, COLUMN_WIDTH);
    layout_next_column(&ui->layout, &columns);
    ear_toggle(app);
    if (app->settings.play_by_ear) {
        layout_next_column(&ui->layout, &columns);
        if (ui_button(ui, "lesson", tr(ui->language, "Learn the sounds"))) {
            app_show(app, SCREEN_LESSON);
        }
        ui_help(ui, tr(ui->language, "It takes a minute."));
    }
    layout_end_columns(&ui->layout, &columns);
}

static void text_size_choice(App *app) {
    Ui *ui = &app->ui;
    int *size = &app->settings.text_size;
    const int step =
        ui_choice(ui, "text-size", tr(ui->language, "Text size"), tr(ui->language, "%d%%", *size));
    if (step != 0) {
        /* It wraps round, since Enter only ever goes forward. */
        *size = (*size / TEXT_STEP + step) * TEXT_STEP;
        if (*size > LARGEST_TEXT) {
            *size = SMALLEST_TEXT;
        }
        *size = SDL_max(*size, SMALLEST_TEXT);
        app_apply_settings(app);
    }
}

void senses_settings(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Settings *settings = &app->settings;
    const Container panel = ui_panel(ui, "senses", tr(language, "Language and accessibility"));
    if (ui_row(ui, "language", tr(language, "Language"),
               verbatim("%s", app->locale.language.name))) {
        app_show(app, SCREEN_LANGUAGES);
    }
    text_size_choice(app);
    bool changed =
        ui_toggle(ui, "high-contrast", tr(language, "High contrast"), &settings->high_contrast);
    ui_help(ui, tr(language, "A plain court, a bolder ball and no glow."));
    changed |=
        ui_toggle(ui, "reduced-motion", tr(language, "Reduced motion"), &settings->reduced_motion);
    ui_help(ui, tr(language, "No trail, sparks or flashes."));
    ear_toggle(app);
    ui_end_panel(ui, panel);
    if (changed) {
        app_apply_settings(app);
    }
}
