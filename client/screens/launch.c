#include "client/screens/launch.h"

#include "client/language/languages.h"
#include "client/platform/system.h"
#include "shared/cli/cli.h"

#include <time.h>

static void user_path(OsFolder folder, const char *name, char path[OS_PATH_SIZE]) {
    if (!os_user_folder(folder, path) || SDL_strlcat(path, name, OS_PATH_SIZE) >= OS_PATH_SIZE) {
        path[0] = '\0';
    }
}

bool launch_load_settings(App *app, const Arguments *arguments, FileProblem *problem) {
    user_path(OS_SETTINGS_FOLDER, "/" SETTINGS_FILE_NAME, app->settings_path);
    user_path(OS_DATA_FOLDER, "/" REPLAY_FOLDER_NAME, app->replay_folder);
    user_path(OS_DATA_FOLDER, "", app->data_folder);
    if (arguments->settings != NULL) {
        SDL_strlcpy(app->settings_path, arguments->settings, sizeof app->settings_path);
    }
    app->settings = settings_default();
    app->settings.reduced_motion = system_wants_reduced_motion();
    app->settings.high_contrast = system_wants_high_contrast();
    const bool clean =
        settings_load_over(&app->settings, app->settings_path, key_spelling, problem);
    if (!clean) {
        cli_fail("pong", 0, "%s", file_problem_text(ENGLISH, problem).chars);
    }
    if (arguments->name.text[0] != '\0') {
        app->settings.name = arguments->name;
    }
    if (arguments->level != LEVEL_UNSET) {
        app->settings.level = arguments->level;
    }
    if (arguments->language != NULL) {
        SDL_strlcpy(app->settings.language, arguments->language, sizeof app->settings.language);
    }
    return clean;
}

/* If the name cannot be saved, the player loses nothing that they chose, so nothing is said. */
static void name_new_player(App *app) {
    if (SDL_strcmp(app->settings.name.text, settings_default().name.text) != 0) {
        return;
    }
    app->settings.name =
        language_made_up_name(app->ui.language, (uint64_t)os_now_us() ^ (uint64_t)time(NULL) << 32);
    if (app->settings_path[0] != '\0') {
        settings_save(&app->saved, &app->settings, app->settings_path, &(FileProblem){0});
    }
    app->saved.name = app->settings.name;
}

/* Reloading a page is no crash, so there the seat is taken back without a question. */
static void offer_held_seat(App *app) {
    Destination destination = {system_is_page() ? SCREEN_MATCH : SCREEN_HELD_SEAT,
                               .request = {VISIT_SERVER, .only_seat = true}};
    if (app->outputs.folder != NULL &&
        held_seat_find(&app->outputs.credentials.note, app->outputs.folder, time(NULL), NULL, NULL,
                       &destination.seat)) {
        destination.request.server = destination.seat.server;
        navigation_push(&app->navigation, &destination);
    }
}

void launch_first_screen(App *app, const Arguments *arguments) {
    VisitRequest request = arguments->request;
    app->rules = request.rules;
    app->exit_on_failure = request.kind != VISIT_NONE && !arguments->keep_open;
    if (arguments->name.text[0] == '\0') {
        name_new_player(app);
    }
    app_load_player(app, &(Player){0}); /* which makes the secret at the first start */
    request.any_seat = request.mode == JOIN_QUICK;
    app->asked = request;
    if (arguments->player_url != NULL) {
        app_open_player_url(app, arguments->player_url);
    } else if (request.kind != VISIT_NONE) {
        app_play(app, &request);
    } else if (app->navigation.next.screen == SCREEN_NONE) { /* a page's link may have led to one */
        offer_held_seat(app);
    }
}
