#include "tests/window/rig.h"

#include <stdlib.h>

/* The app is the shell's first member. */
static Shell *shell_of(App *app) {
    return (Shell *)app;
}

App *rig_open(int width, int height) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Shell *shell = calloc(1, sizeof *shell);
    assert_non_null(shell);
    App *app = &shell->app;
    app->settings = settings_default();
    assert_true(shell_open(shell));
    SDL_SetWindowSize(app->window.handle, width, height);
    rig_frame(app);
    return app;
}

void rig_close(App *app) {
    shell_close(shell_of(app));
    free(shell_of(app));
}

void rig_frame(App *app) {
    shell_wait(shell_of(app));
    shell_frame(shell_of(app));
}

void rig_key(App *app, SDL_Scancode key) {
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {key, .sym = SDL_GetKeyFromScancode(key)}}});
    rig_frame(app);
}

int rig_find(const App *app, const char *label) {
    for (int i = 0; i < app->ui.count; i++) {
        if (app->ui.widgets[i].id == ui_widget_id(label)) {
            return i;
        }
    }
    return -1;
}

void rig_choose(App *app, const char *label) {
    if (rig_find(app, label) < 0) {
        fail_msg("there is no \"%s\" on the screen", label);
    }
    while (app->ui.position.focus != rig_find(app, label)) {
        rig_key(app, SDL_SCANCODE_TAB);
    }
    rig_key(app, SDL_SCANCODE_RETURN);
}

bool rig_shows(const App *app, const char *title) {
    return app->ui.title != NULL && SDL_strcmp(app->ui.title, title) == 0;
}
