#include "tests/window/rig.h"

#include <stdlib.h>

App *rig_open(int width, int height) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    App *app = calloc(1, sizeof *app);
    assert_non_null(app);
    app->settings = settings_default();
    assert_true(app_open(app));
    SDL_SetWindowSize(app->window.handle, width, height);
    app_frame(app);
    return app;
}

void rig_close(App *app) {
    app_close(app);
    free(app);
}
