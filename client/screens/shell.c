#include "client/screens/shell.h"

#include "client/language/languages.h"
#include "client/platform/screen_saver.h"
#include "client/screens/screens.h"

#include <stdlib.h>

/* PASS_LIMIT bounds how often a screen runs for one press while its layout settles. */
enum { MENU_HZ = 60, HIDDEN_HZ = 30, PASS_LIMIT = 8 };

static const Screen *const SCREENS[SCREEN_COUNT] = {
    [SCREEN_MENU] = &MENU_SCREEN,
    [SCREEN_MORE] = &MORE_SCREEN,
    [SCREEN_SETTINGS] = &SETTINGS_SCREEN,
    [SCREEN_LANGUAGES] = &LANGUAGES_SCREEN,
    [SCREEN_LESSON] = &LESSON_SCREEN,
    [SCREEN_TWO_PLAYERS] = &TWO_PLAYERS_SCREEN,
    [SCREEN_RULES] = &RULES_SCREEN,
    [SCREEN_JOIN] = &JOIN_SCREEN,
    [SCREEN_SERVER] = &SERVER_SCREEN,
    [SCREEN_ASK] = &ASK_SCREEN,
    [SCREEN_ARRIVAL] = &ARRIVAL_SCREEN,
    [SCREEN_MATCH] = &MATCH_SCREEN,
    [SCREEN_PROBLEM] = &PROBLEM_SCREEN,
    [SCREEN_HELD_SEAT] = &HELD_SEAT_SCREEN,
    [SCREEN_UNFINISHED] = &UNFINISHED_SCREEN,
    [SCREEN_REPLAYS] = &REPLAYS_SCREEN,
    [SCREEN_VIEWER] = &VIEWER_SCREEN,
    [SCREEN_TABLE] = &TABLE_SCREEN,
    [SCREEN_RIVALS] = &RIVALS_SCREEN,
    [SCREEN_RECORDS] = &RECORDS_SCREEN,
    [SCREEN_MOVE] = &MOVE_SCREEN,
    [SCREEN_BRING_PLAYER] = &BRING_PLAYER_SCREEN,
};

static const Screen *top_screen(const App *app) {
    return SCREENS[navigation_top(&app->navigation)];
}

static void close_screens_above(Shell *shell, int kept) {
    Navigation *navigation = &shell->app.navigation;
    while (navigation->depth > kept) {
        const Screen *screen = top_screen(&shell->app);
        void *state = shell->screens[--navigation->depth].state;
        if (screen->close != NULL) {
            screen->close(&shell->app, state);
        }
        SDL_free(state);
    }
}

static void open_screen(Shell *shell, const Destination *destination) {
    Navigation *navigation = &shell->app.navigation;
    const Screen *screen = SCREENS[destination->screen];
    void *state = SDL_calloc(1, SDL_max(1, screen->state_size));
    if (state == NULL) {
        shell->app.fatal = (Failure){.kind = FAILURE_SYSTEM};
        shell->app.quit = true;
        return;
    }
    shell->screens[navigation->depth] = (OpenScreen){state, {.screen = ++shell->opened_count}};
    navigation->caller = navigation->depth;
    navigation->stack[navigation->depth++] = destination->screen;
    navigation->kept = navigation->depth;
    if (screen->open != NULL) {
        screen->open(&shell->app, state, destination);
    }
}

/* Makes the change of screens that was asked for. True if there was one. */
static bool navigate(Shell *shell) {
    App *app = &shell->app;
    Navigation *navigation = &app->navigation;
    bool changed = false;
    /* A screen may ask for another change as it opens. */
    while (navigation->kept < navigation->depth || navigation->next.screen != SCREEN_NONE) {
        const Destination destination = navigation->next;
        navigation->next.screen = SCREEN_NONE;
        if (navigation->depth > 0) {
            shell->screens[navigation->depth - 1].position = app->ui.position;
        }
        close_screens_above(shell, navigation->kept);
        if (destination.screen != SCREEN_NONE) {
            open_screen(shell, &destination);
        }
        ui_set_position(&app->ui, shell->screens[SDL_max(0, navigation->depth - 1)].position);
        changed = true;
    }
    navigation->caller = navigation->depth - 1;
    /* An earlier toast was about the screen that has been left. */
    if (changed && shell->started && app->toast_us < app->pacer.frame_us) {
        app->toast_us = 0;
    }
    return changed;
}

bool shell_open(Shell *shell) {
    App *app = &shell->app;
    const Settings *settings = &app->settings;
    app->saved = *settings;
    if (app->data_folder[0] != '\0') {
        app->outputs.folder = app->data_folder;
        app->outputs.recorder = recorder_create(app->replay_folder);
    }
    if (!window_open(&app->window, settings->window_width, settings->window_height,
                     settings->full_screen) ||
        !ui_open(&app->ui, app->window.handle, &app->sound, &app->controls)) {
        return false;
    }
    app_enforce_settings(app);
    app->pacer.frame_us = os_now_us();
    app->locale.language = LANGUAGES[0];
    app_follow_reading_settings(app);
    app_open_records(app);
    app_show(app, SCREEN_MENU);
    navigate(shell);
    return background_pump_start(&shell->pump, visit_keep_alive, &app->visit);
}

static void report_unsaved_replay(App *app) {
    FileProblem problem;
    if (app->outputs.recorder != NULL && recorder_take_failure(app->outputs.recorder, &problem)) {
        app_report_problem(app, &problem);
    }
}

void shell_close(Shell *shell) {
    App *app = &shell->app;
    background_pump_stop(&shell->pump);
    app->outputs.closing = true;
    close_screens_above(shell, 0);
    seat_release_end(&app->outputs.release);
    held_seat_close(&app->outputs.credentials.note);
    app_close_records(app);
    if (app->save_at_us != 0) {
        app_save_settings(app);
    }
    if (app->outputs.recorder != NULL) {
        recorder_flush(app->outputs.recorder);
        report_unsaved_replay(app);
        recorder_destroy(app->outputs.recorder);
    }
    sound_close(&app->sound);
    ui_close(&app->ui);
    free(app->locale.download);
    window_close(&app->window);
}

static void window_event(App *app, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        paddle_input_release(&app->paddle_inputs[SIDE_LEFT]);
        paddle_input_release(&app->paddle_inputs[SIDE_RIGHT]);
        visit_command(&app->visit, COMMAND_FOCUS_LOST);
        visit_command(&app->visit, COMMAND_PAUSE);
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        SDL_FlashWindow(app->window.handle, SDL_FLASH_CANCEL);
        visit_command(&app->visit, COMMAND_FOCUS_GAINED);
    } else if (event->event == SDL_WINDOWEVENT_CLOSE && visit_guests(&app->visit) > 0 &&
               !app->close_pressed) {
        app->close_pressed = true;
        SDL_FlushEvent(SDL_QUIT);
    } else if (event->event == SDL_WINDOWEVENT_RESIZED && window_is_floating(&app->window)) {
        app->settings.window_width = event->data1;
        app->settings.window_height = event->data2;
        app_apply_settings(app);
    }
    canvas_invalidate(app->ui.canvas, false);
}

/* Runs the top screen once. True if it must run again before it is shown. */
static bool run_pass(Shell *shell, Press press) {
    App *app = &shell->app;
    Ui *ui = &app->ui;
    ui_begin(ui, press, app->pacer.frame_us);
    if (!top_screen(app)->posts_toast) {
        app_post_toast(app);
    }
    top_screen(app)->run(app, shell->screens[app->navigation.depth - 1].state);
    if (ui_take(ui, ACTION_FULL_SCREEN)) {
        app->settings.full_screen ^= true;
        app_apply_settings(app);
    } else if (ui_take(ui, ACTION_MUTE)) {
        app->settings.mute ^= true;
        app_apply_settings(app);
        app_toast(app, (Notice){INK, app->settings.mute ? tr(ui->language, "Sound is off")
                                                        : tr(ui->language, "Sound is on")});
    }
    const bool moved = ui_end(ui);
    return navigate(shell) || moved;
}

void shell_press(Shell *shell, Press press) {
    for (int pass = 0; pass < PASS_LIMIT && run_pass(shell, press); pass++) {
        press = (Press){0};
    }
}

void shell_draw(Shell *shell) {
    shell_press(shell, (Press){0});
    ui_show(&shell->app.ui);
}

static void watch_dropped_file(Shell *shell, const char *path) {
    App *app = &shell->app;
    if (app->visit.connection != NULL) {
        app_toast(app, (Notice){ALARM, tr(app->ui.language, "Leave the match to watch a replay.")});
        return;
    }
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    const Destination destination = {SCREEN_VIEWER, .replay = replay};
    if (replay == NULL) {
        app_report_problem(app, &problem);
    } else if (navigation_top(&app->navigation) == SCREEN_VIEWER) {
        navigation_replace(&app->navigation, &destination);
    } else {
        navigation_push(&app->navigation, &destination);
    }
    navigate(shell);
}

void shell_event(Shell *shell, const SDL_Event *event) {
    App *app = &shell->app;
    app->quit |= event->type == SDL_QUIT;
    if (event->type == SDL_WINDOWEVENT) {
        window_event(app, &event->window);
    } else if (event->type == SDL_DROPFILE) {
        watch_dropped_file(shell, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        canvas_invalidate(app->ui.canvas, true);
    }
    clipboard_event(&app->clipboard, event);
    Press press = controls_read(&app->controls, app->ui.canvas, event, app->pacer.frame_us);
    ui_aim(&app->ui, &press, app->pacer.frame_us);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        paddle_input_press(&app->paddle_inputs[side], &app->controls, app->ui.canvas, &press);
    }
    /* A mouse may report a thousand times a second. */
    const bool outdated = event->type == SDL_MOUSEMOTION && SDL_HasEvent(SDL_MOUSEMOTION);
    if (press.action != ACTION_NONE && !outdated) {
        shell_press(shell, press);
    }
}

static void read_events(Shell *shell) {
    App *app = &shell->app;
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        shell_event(shell, &event);
    }
    const Press down = controls_repeat(&app->controls, app->pacer.frame_us);
    if (down.action != ACTION_NONE) {
        shell_press(shell, down);
    }
}

static void step_screens(Shell *shell, Micros now) {
    App *app = &shell->app;
    /* A screen that one beneath it has just closed takes no step, and so cannot undo that. */
    for (int i = 0; i < app->navigation.kept; i++) {
        const Screen *screen = SCREENS[app->navigation.stack[i]];
        app->navigation.caller = i;
        if (screen->step != NULL) {
            screen->step(app, shell->screens[i].state, now);
        }
    }
    touch_end_frame(&app->controls.touch);
    navigate(shell);
}

/* An input method is on only while a field is, so that it never swallows a move. */
static void match_window_to_screen(App *app, bool paused) {
    const Ui *ui = &app->ui;
    if (ui->typing && !SDL_IsTextInputActive()) {
        SDL_Rect field = canvas_to_window(ui->canvas, ui->field);
        SDL_SetTextInputRect(&field);
        SDL_StartTextInput();
    } else if (!ui->typing && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
    const bool playing = navigation_top(&app->navigation) == SCREEN_MATCH && ui->title == NULL;
    SDL_ShowCursor(!playing);
    screen_saver_allow(app->window.handle, !playing && !app->visit.request.big_screen);
    /* Through the breaks between points too, or the pointer would slip out before each serve. */
    const bool by_mouse = app->paddle_inputs[0].by_mouse || app->paddle_inputs[1].by_mouse;
    window_confine_pointer(&app->window, playing && by_mouse && !paused);
    char title[160] = "Pong";
    if (ui->title != NULL) {
        SDL_snprintf(title, sizeof title, "Pong - %s", ui->title);
    }
    if (SDL_strcmp(title, SDL_GetWindowTitle(app->window.handle)) != 0) {
        SDL_SetWindowTitle(app->window.handle, title);
    }
}

/* For tests that work the real window with keys, and so cannot read its nodes. The file that this
 * variable names holds the id of the control with the focus. */
static void tell_focus(Shell *shell) {
    const Ui *ui = &shell->app.ui;
    if (ui->position.cursor.focus == shell->told_focus) {
        return;
    }
    shell->told_focus = ui->position.cursor.focus;
    const char *path = SDL_getenv("PONG_FOCUS_FILE");
    const Node *node = nodes_find(ui->shown, shell->told_focus);
    FILE *file = path != NULL && node != NULL ? fopen(path, "w") : NULL;
    if (file != NULL) {
        fputs(node->id, file);
        fclose(file);
    }
}

void shell_wait(Shell *shell) {
    App *app = &shell->app;
    const bool visible = window_is_visible(&app->window);
    const bool moving = app->visit.connection != NULL || top_screen(app)->animated;
    app->pacer.hz = !visible ? HIDDEN_HZ : moving ? window_refresh_hz(&app->window) : MENU_HZ;
    app->pacer.vsync = visible && moving && app->window.vsync;
    background_pump_unlock(&shell->pump);
    if (shell->started) {
        os_sleep_until(pacer_due_us(&app->pacer));
    }
    SDL_PumpEvents();
    background_pump_lock(&shell->pump);
}

void shell_frame(Shell *shell) {
    App *app = &shell->app;
    const Micros now = pacer_next(&app->pacer, os_now_us());
    if (navigate(shell)) {
        shell_press(shell, (Press){0});
    }
    read_events(shell);
    seat_release_step(&app->outputs.release, now);
    step_screens(shell, now);
    report_unsaved_replay(app);
    app_follow_reading_settings(app);
    shell_draw(shell);
    tell_focus(shell);
    /* Saving waits for the disk, so not while the ball is in play. */
    if (app->save_at_us != 0 && now >= app->save_at_us && app->visit.render.phase != PHASE_RALLY) {
        app_save_settings(app);
    }
    const Phase phase = app->visit.render.phase;
    if (app->records_changed && phase != PHASE_RALLY && phase != PHASE_POINT) {
        app_save_records(app);
    }

    background_pump_unlock(&shell->pump);
    match_window_to_screen(app, phase == PHASE_PAUSED);
    canvas_present(app->ui.canvas, window_is_visible(&app->window));
    if (!shell->started) {
        /* Looking for controllers is slow, and the first frame need not wait for it. */
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        shell->started = true;
    }
    background_pump_lock(&shell->pump);
}
