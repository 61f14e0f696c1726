/* Puts the settings for reading into force: the language, the size of text and the colours. */
#include "client/language/languages.h"
#include "client/screens/app.h"
#include "shared/cli/cli.h"

/* "auto", and a tag that this build lacks, match nothing, so the system's list decides. */
static const Language *wanted_language(const Settings *settings) {
    const Language *language = language_choose(settings->language);
    if (language == NULL) {
        language = language_choose(locale_preferences().chars);
    }
    return language != NULL ? language : &LANGUAGES[0];
}

/* The reasons are in English, and name the language by its tag, whose letters can be drawn. */
static void stay_in_english(App *app, const Language *wanted, LanguageState state) {
    Text reason =
        verbatim("The game is in English, because this computer has no font for the language "
                 "\"%s\". Install one, such as Noto Sans, and start the game again.",
                 wanted->tag);
    if (state == LANGUAGE_NOT_DOWNLOADED) {
        reason = verbatim("The game is in English, because %s could not be downloaded. Check your "
                          "connection, and reload.",
                          wanted->name);
    }
    locale_load(&app->locale, app->ui.pen.fonts, &LANGUAGES[0]);
    cli_fail("pong", 0, "%s", reason.chars);
    app_toast(app, (Notice){GOLD, reason});
}

static void follow_language(App *app) {
    if (SDL_strcmp(app->settings.language, app->language_followed) == 0) {
        return;
    }
    const Language *wanted = wanted_language(&app->settings);
    const LanguageState state = locale_load(&app->locale, app->ui.pen.fonts, wanted);
    if (state == LANGUAGE_DOWNLOADING) {
        return;
    }
    if (state != LANGUAGE_READY) {
        stay_in_english(app, wanted, state);
    }
    SDL_strlcpy(app->language_followed, app->settings.language, sizeof app->language_followed);
    app->ui.language = &app->locale.language;
    canvas_invalidate(app->ui.canvas, true);
}

void app_follow_reading_settings(App *app) {
    follow_language(app);
    ui_set_text_scale(&app->ui, (float)app->settings.text_size / 100);
    theme_choose(app->settings.high_contrast);
}
