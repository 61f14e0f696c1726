#include "client/web/page.h"

#include "client/language/language.h"
#include "client/platform/system.h"
#include "client/screens/launch.h"
#include "client/screens/shell.h"
#include "client/web/browser.h"
#include "client/web/mirror.h"
#include "client/web/unfinished.h"

#include <stdlib.h>

struct Page {
    Shell shell;
    char url[INVITE_SIZE]; /* in the address bar */
    bool big_screen;       /* that has ?screen */
    ScreenId screen;       /* on top in the last frame */
    bool storage_failed;
    UnfinishedMatch unfinished;
    uint64_t mirror_digest;
    SDL_Rect found;
};

/* Acts on a link that is in the address bar. */
static void follow_url(Page *page, const char *url) {
    App *app = &page->shell.app;
    if (app_open_player_url(app, url)) {
        page->url[0] = '\0';
        browser_show_url("");
        return;
    }
    VisitRequest request = {.kind = VISIT_SERVER};
    const InviteFault fault = invite_read(url, &request.server);
    if (fault != INVITE_GOOD) {
        navigation_push(
            &app->navigation,
            &(Destination){SCREEN_PROBLEM, .failure = {FAILURE_BAD_URL, .url_fault = fault}});
    } else if (request.server.has_code && system_is_static_page()) {
        app_play(app, &request); /* the server's own page shows the arrival card */
    } else if (request.server.has_code) {
        navigation_return_to(&app->navigation, SCREEN_MENU);
        request.big_screen = page->big_screen = browser_asks_for_big_screen();
        const ScreenId screen = request.big_screen ? SCREEN_MATCH : SCREEN_ARRIVAL;
        navigation_push(&app->navigation, &(Destination){screen, .request = request});
    }
    SDL_strlcpy(page->url, url, sizeof page->url);
}

/* It has no host if the text cannot be read. */
static Invite read_page_address(const char *text) {
    Invite page;
    return invite_read(text, &page) == INVITE_GOOD ? page : (Invite){0};
}

Page *page_open(const char *site, const char *home, const char *url, const char *direct,
                const char *trace) {
    Page *page = calloc(1, sizeof *page);
    if (page == NULL) {
        return NULL;
    }
    App *app = &page->shell.app;
    Arguments arguments = {.keep_open = true};
    FileProblem problem;
    const bool clean = launch_load_settings(app, &arguments, &problem);
    app->settings.full_screen = false; /* a page may ask for it only on a key or tap */
    app->site = read_page_address(site);
    app->home = read_page_address(home);
    if (invite_read_address(direct, &app->direct) != INVITE_GOOD) {
        app->direct = (Invite){0};
    }
    if (trace[0] != '\0') {
        trace_open(&app->outputs.trace, trace);
    }
    if (!shell_open(&page->shell)) {
        SDL_Log("cannot draw: %s", SDL_GetError());
        free(page);
        return NULL;
    }
    canvas_set_touch(app->ui.canvas, true);
    app->ui.mirrored = true;
    app->controls.device = browser_is_touch_device() ? DEVICE_TOUCH : DEVICE_KEYBOARD;
    if (!clean) {
        app_toast(app, (Notice){ALARM, file_problem_text(app->ui.language, &problem)});
    }
    follow_url(page, url);
    launch_first_screen(app, &arguments);
    unfinished_offer(app, &page->unfinished);
    return page;
}

/* The address bar names the room, so that it can be sent to a friend or reloaded. */
static void follow_room(Page *page) {
    const App *app = &page->shell.app;
    char url[INVITE_SIZE] = "";
    if (app->visit.has_invite) {
        invite_format_web(&app->visit.invitation.invite, url);
    } else if (!app->visit.joined && page->screen != SCREEN_MENU) {
        return;
    }
    if (SDL_strcmp(url, page->url) != 0) {
        SDL_strlcpy(page->url, url, sizeof page->url);
        browser_show_url(url);
    }
    if (app->visit.request.big_screen != page->big_screen) {
        page->big_screen = app->visit.request.big_screen;
        browser_show_big_screen(page->big_screen);
    }
}

void page_frame(Page *page, double time_ms) {
    App *app = &page->shell.app;
    app->pacer.frame_us = max64((Micros)(time_ms * MILLISECOND), app->pacer.frame_us + 1);
    SDL_PumpEvents(); /* which reads the controllers */
    shell_frame(&page->shell);

    const ScreenId screen = navigation_top(&app->navigation);
    if (screen == SCREEN_PROBLEM && page->screen != screen) {
        /* A server that has been upgraded may refuse this page, or not understand it at all. */
        browser_check_for_update();
    }
    page->screen = screen;
    follow_room(page);
    if (!app->ui.typing) {
        browser_field_hide();
    }
    mirror_update(app, &page->mirror_digest);
    unfinished_follow(app, &page->unfinished);
    browser_keep_awake(app->visit.connection != NULL || screen == SCREEN_VIEWER ||
                       screen == SCREEN_LESSON);
    browser_allow_sound_hint(!app->visit.request.big_screen);
    browser_catch_back(screen != SCREEN_MENU);
    browser_allow_reload(screen == SCREEN_MENU || screen == SCREEN_PROBLEM);
}

void page_tick(Page *page, double time_ms) {
    Window *window = &page->shell.app.window;
    window->vsync = false;
    page_frame(page, time_ms);
    window->vsync = true;
}

void page_read_input(Page *page) {
    const bool playing = page->screen == SCREEN_MATCH && page->shell.app.ui.title == NULL;
    if (!playing) {
        page_tick(page, 0);
    }
}

void page_redraw(Page *page) {
    canvas_invalidate(page->shell.app.ui.canvas, true);
}

void page_save(Page *page) {
    if (page->shell.app.save_at_us != 0) {
        app_save_settings(&page->shell.app);
    }
    if (page->shell.app.records_changed) {
        app_save_records(&page->shell.app);
    }
}

void page_open_url(Page *page, const char *url) {
    follow_url(page, url);
}

void page_open_file(Page *page, const char *path) {
    (void)page;
    /* Whoever takes the event frees the path. */
    SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup(path);
    if (event.drop.file != NULL && SDL_PushEvent(&event) != 1) {
        SDL_free(event.drop.file);
    }
}

void page_go_back(Page *page) {
    Controls *controls = &page->shell.app.controls;
    const Device device = controls->device;
    SDL_Event escape = {.type = SDL_KEYDOWN};
    escape.key.keysym = (SDL_Keysym){SDL_SCANCODE_ESCAPE, .sym = SDLK_ESCAPE};
    shell_event(&page->shell, &escape);
    controls->device = device; /* or a phone would show a keyboard's hints */
    page_tick(page, 0);
}

void page_cancel_touch(Page *page) {
    (void)page;
    SDL_PushEvent(&(SDL_Event){.type = EVENT_TOUCH_CANCELLED});
}

void page_follow_full_screen(Page *page, bool full_screen) {
    App *app = &page->shell.app;
    app->window.full_screen = app->settings.full_screen = full_screen;
}

void page_press_node(Page *page, uint32_t key) {
    mirror_press(&page->shell, key);
    page_tick(page, 0);
}

void page_focus_node(Page *page, uint32_t key) {
    mirror_focus(&page->shell.app.ui, key);
}

void page_storage_failed(Page *page) {
    if (!page->storage_failed) {
        page->storage_failed = true;
        App *app = &page->shell.app;
        app_toast(
            app, (Notice){ALARM, tr(app->ui.language,
                                    "This browser's storage is full or blocked. Your name, records "
                                    "and replays last only until you close the page.")});
    }
}

const int *page_find_widget(Page *page, const char *label) {
    const Ui *ui = &page->shell.app.ui;
    const Node *node = ui_find_pressable(ui, label);
    if (node == NULL) {
        return NULL;
    }
    page->found = canvas_to_window(ui->canvas, node->box);
    return &page->found.x;
}
