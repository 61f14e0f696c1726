#include "tests/window/tour.h"

#include <stdlib.h>

static void save_screenshot(App *app, const char *where) {
    const char *folder = getenv("PONG_SCREENSHOTS");
    if (folder != NULL) {
        canvas_present(app->ui.canvas, true);
        SDL_SaveBMP(SDL_GetWindowSurface(app->window.handle),
                    verbatim("%s/%s.bmp", folder, where).chars);
    }
}

void tour_arrive(App *app, const Stop *stop) {
    navigation_return_to(&app->navigation, SCREEN_MENU);
    shell_draw(rig_shell(app));
    app->toast_us = 0;
    app->settings.play_by_ear = false;
    app->rules = (Rules){0};
    records_start(&app->records.records);
    /* Frees the sprites that are no longer in use, without drawing. */
    canvas_present(app->ui.canvas, false);
    stop->arrange(app);
    shell_draw(rig_shell(app));
    /* A letter that the game's font lacks is an empty box until the system's font is found. */
    while (fonts_are_searching(app->ui.pen.fonts)) {
        SDL_Delay(1);
        shell_draw(rig_shell(app));
    }
}

int tour_faults(Tour tour) {
    const char *wanted = getenv("PONG_STOPS");
    App *app = rig_open(640, 360);
    SDL_SetWindowSize(app->window.handle, tour.width, tour.height);
    SDL_PumpEvents();
    canvas_set_touch(app->ui.canvas, tour.device == DEVICE_TOUCH);
    app->settings.reduced_motion = true;
    app->sound.volume = 0;
    if (tour.language != ENGLISH) {
        assert_int_equal(locale_load(&app->locale, app->ui.pen.fonts, tour.language),
                         LANGUAGE_READY);
    }
    app->ui.language = tour.language;
    ui_set_text_scale(&app->ui, tour.text_scale);
    int faults = 0;
    for (const Stop *stop = STOPS; stop < STOPS + STOP_COUNT; stop++) {
        if (wanted != NULL && SDL_strstr(stop->name, wanted) == NULL) {
            continue;
        }
        const Text where = verbatim("%dx%d-%s-%.0f-%s", tour.width, tour.height,
                                    language_tag(tour.language), 100 * tour.text_scale, stop->name);
        app->controls.device = tour.device;
        tour_arrive(app, stop);
        save_screenshot(app, where.chars);
        faults += screen_faults(app, where.chars, stop->shows);
    }
    rig_close(app);
    return faults;
}
