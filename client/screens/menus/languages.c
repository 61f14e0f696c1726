/* The list of languages, each under its own name. */
#include "client/language/languages.h"
#include "client/screens/screens.h"

enum { COLUMN_WIDTH = 300, COLUMNS = 3 };

static void language_row(App *app, Columns *columns, const char *tag, Text name) {
    Ui *ui = &app->ui;
    const Language *chosen = language_choose(app->settings.language);
    const bool in_use = SDL_strcmp(tag, chosen != NULL ? chosen->tag : "auto") == 0;
    layout_next_column(&ui->layout, columns);
    if (ui_row(ui, verbatim("language.%s", tag).chars, name, verbatim("%s", in_use ? "•" : ""))) {
        SDL_strlcpy(app->settings.language, tag, sizeof app->settings.language);
        app->language_followed[0] = '\0'; /* so that one that failed is tried again */
        app_apply_settings(app);
        navigation_pop(&app->navigation);
    }
    if (in_use) {
        ui_focus_first(ui);
    }
}

static void languages_run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Container page = ui_page(ui, tr(ui->language, "Language"));
    const Container panel = ui_panel(ui, "languages", NO_TEXT);
    Columns columns = layout_columns(&ui->layout, COLUMNS, COLUMN_WIDTH);
    /* TRANSLATORS: the language that the player's system or browser asks for. */
    language_row(app, &columns, "auto", tr_in(ui->language, "language", "Automatic"));
    for (const Language *each = LANGUAGES; each < LANGUAGES + LANGUAGE_COUNT; each++) {
        language_row(app, &columns, each->tag, verbatim("%s", each->name));
    }
    layout_end_columns(&ui->layout, &columns);
    ui_end_panel(ui, panel);
    ui_gap(ui, GAP);
    ui_text(ui, "credit", SIZE_NOTE, MUTED,
            tr(ui->language, "The translations were made by an AI model, and no native speaker has "
                             "checked them."));
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

const Screen LANGUAGES_SCREEN = {.run = languages_run};
