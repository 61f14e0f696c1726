#include "client/screens/app.h"

#include "shared/cli/cli.h"

enum { MENU_HZ = 60, HIDDEN_HZ = 30 };

static const Micros SAVE_AFTER_US = 300 * MILLISECOND;

void app_go(App *app, Screen *screen) {
    app->next_screen = screen;
}

void app_toast(App *app, Notice notice) {
    app->toast = notice;
    app->toast_us = app->pacer.frame_us;
}

Notice app_shown_toast(const App *app) {
    /* Time to read it, and a quarter of a second to fade. */
    const float seconds = 2 + (float)SDL_strlen(app->toast.text) / 20;
    const float opacity = 4 * seconds * afterglow(app->toast_us, app->ui.now, seconds);
    return notice(color_fade(app->toast.color, opacity), "%s", opacity > 0 ? app->toast.text : "");
}

static void enforce_settings(App *app) {
    const Settings *settings = &app->settings;
    controls_bind(&app->controls, settings->keys);
    app->sound.volume = settings->mute ? 0 : (float)settings->volume / 100;
    window_set_full_screen(&app->window, settings->full_screen);
}

void app_apply_settings(App *app) {
    enforce_settings(app);
    app->save_at_us = app->pacer.frame_us + SAVE_AFTER_US;
}

static void save_settings(App *app) {
    FileProblem problem;
    app->save_at_us = 0;
    if (app->settings_path[0] == '\0' ||
        settings_save(&app->saved, &app->settings, app->settings_path, &problem)) {
        app->saved = app->settings;
    } else {
        cli_fail("pong", 0, "%s", problem.text);
        app_toast(app, notice(ALARM, "%s", problem.text));
    }
}

bool app_open(App *app) {
    const Settings *settings = &app->settings;
    app->saved = *settings;
    app->screen = app->came_from = menu_screen;
    app->ui = (Ui){.sound = &app->sound, .controls = &app->controls};
    if (app->data_folder[0] != '\0') {
        app->outputs.folder = app->data_folder;
        app->outputs.recorder = recorder_create(app->replay_folder);
    }
    if (!window_open(&app->window, settings->window_width, settings->window_height,
                     settings->full_screen)) {
        return false;
    }
    enforce_settings(app);
    app->pacer.frame_us = app->opened_us = os_now_us();
    app->ui.canvas = canvas_create(app->window.handle);
    return app->ui.canvas != NULL && pen_open(&app->ui.pen, app->ui.canvas) &&
           background_pump_start(&app->pump, visit_keep_alive, &app->visit);
}

void app_close(App *app) {
    background_pump_stop(&app->pump);
    visit_end(&app->visit);
    if (app->save_at_us != 0) {
        save_settings(app);
    }
    if (app->outputs.recorder != NULL) {
        recorder_destroy(app->outputs.recorder);
    }
    lan_close(app->join.lan);
    replay_list_close(app->replays);
    replay_close(app->viewer.replay);
    sound_close(&app->sound);
    pen_close(&app->ui.pen);
    canvas_destroy(app->ui.canvas);
    window_close(&app->window);
}

static void window_event(App *app, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        app->paddle_input = (PaddleInput){0};
        visit_command(&app->visit, COMMAND_AWAY);
        visit_command(&app->visit, COMMAND_PAUSE);
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_CANCEL);
        visit_command(&app->visit, COMMAND_BACK);
    } else if (event->event == SDL_WINDOWEVENT_RESIZED && window_is_floating(&app->window)) {
        app->settings.window_width = event->data1;
        app->settings.window_height = event->data2;
        app->save_at_us = app->pacer.frame_us + SAVE_AFTER_US;
    }
    canvas_invalidate(app->ui.canvas, false);
}

static void change_screen(App *app) {
    if (app->next_screen != NULL) {
        /* A line about the screen that is left goes with it. */
        if (app->next_screen != app->screen && app->started &&
            app->toast_us < app->pacer.frame_us) {
            app->toast_us = 0;
        }
        app->screen = app->next_screen;
        app->next_screen = NULL;
        app->rebinding = 0;
        app->ui.focus = app->screen == menu_screen      ? app->menu_focus
                        : app->screen == replays_screen ? app->replay_focus
                                                        : 0;
    }
}

static void run_screen(App *app, Press press) {
    Ui *ui = &app->ui;
    change_screen(app);
    ui_begin(ui, press, app->pacer.frame_us);
    app->screen(app);
    if (ui_take(ui, ACTION_FULL_SCREEN)) {
        app->settings.full_screen ^= true;
        app_apply_settings(app);
    } else if (ui_take(ui, ACTION_MUTE)) {
        app->settings.mute ^= true;
        app_apply_settings(app);
        app_toast(app, notice(INK, "Sound is %s", app->settings.mute ? "off" : "on"));
    }
    ui_end(ui);
    change_screen(app);
}

static void read_events(App *app) {
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        app->quit |= event.type == SDL_QUIT;
        if (event.type == SDL_WINDOWEVENT) {
            window_event(app, &event.window);
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            canvas_invalidate(app->ui.canvas, true);
        }
        sound_event(&app->sound, &event);
        const Press press =
            controls_read(&app->controls, app->ui.canvas, &event, app->pacer.frame_us);
        paddle_input_press(&app->paddle_input, &app->controls, &press);
        /* A mouse may report a thousand times a second. */
        const bool outdated = event.type == SDL_MOUSEMOTION && SDL_HasEvent(SDL_MOUSEMOTION);
        if (press.action != ACTION_NONE && !outdated) {
            run_screen(app, press);
        }
    }
    const Press down = controls_repeat(&app->controls, app->pacer.frame_us);
    if (down.action != ACTION_NONE) {
        run_screen(app, down);
    }
}

/* A match in play shows it among its own notices, beneath the ball. */
static void draw_toast(App *app) {
    const Notice toast = app_shown_toast(app);
    if (app->screen != match_screen) {
        ui_banner(&app->ui, CANVAS_HEIGHT - 22, toast.color, toast.text);
    } else if (app->match.overlay != OVERLAY_NONE) {
        ui_banner(&app->ui, app->match.overlay == OVERLAY_RESULT ? 104 : 660, toast.color,
                  toast.text);
    }
}

/* An input method is on only while a field is, so that it never swallows a move. */
static void match_window_to_screen(App *app) {
    const Ui *ui = &app->ui;
    if (ui->typing && !SDL_IsTextInputActive()) {
        SDL_Rect field = canvas_to_window(ui->canvas, ui->boxes[0]);
        SDL_SetTextInputRect(&field);
        SDL_StartTextInput();
    } else if (!ui->typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
    const bool playing = app->screen == match_screen && ui->title == NULL;
    SDL_ShowCursor(!playing);
    /* A screen saver does not count a controller as activity. */
    if (playing) {
        SDL_DisableScreenSaver();
    } else {
        SDL_EnableScreenSaver();
    }
    char title[160] = "Pong";
    if (ui->title != NULL) {
        SDL_snprintf(title, sizeof title, "Pong - %s", ui->title);
    }
    if (SDL_strcmp(title, SDL_GetWindowTitle(app->window.handle)) != 0) {
        SDL_SetWindowTitle(app->window.handle, title);
    }
}

static void wait_for_frame(App *app) {
    const bool visible = window_is_visible(&app->window);
    const bool moving = app->visit.connection != NULL || app->viewer.replay != NULL;
    app->pacer.hz = !visible ? HIDDEN_HZ : moving ? window_refresh_hz(&app->window) : MENU_HZ;
    app->pacer.vsync = visible && moving && app->window.vsync;
    if (app->started) {
        os_sleep_until(pacer_due_us(&app->pacer));
    }
    SDL_PumpEvents();
}

void app_frame(App *app) {
    background_pump_take_over(&app->pump);
    wait_for_frame(app);
    background_pump_hand_back(&app->pump);

    const Micros now = pacer_next(&app->pacer, os_now_us());
    read_events(app);
    match_step(app, now);
    viewer_step(app, now);
    run_screen(app, (Press){0});
    draw_toast(app);
    /* Saving waits for the disk, so not while the ball is in play. */
    if (app->save_at_us != 0 && now >= app->save_at_us && app->visit.render.phase != PHASE_RALLY) {
        save_settings(app);
    }

    background_pump_take_over(&app->pump);
    match_window_to_screen(app);
    canvas_present(app->ui.canvas, window_is_visible(&app->window));
    if (!app->started) {
        /* Looking for controllers is slow, and the first frame need not wait for it. */
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        app->started = true;
    }
    background_pump_hand_back(&app->pump);
}
