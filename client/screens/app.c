#include "client/screens/app.h"

#include "client/platform/system.h"
#include "shared/cli/cli.h"

#include <string.h>

static const Micros SAVE_AFTER_US = 300 * MILLISECOND;

void app_show(App *app, ScreenId screen) {
    navigation_push(&app->navigation, &(Destination){.screen = screen});
}

/* The app speaks no TLS, and the page at that link is the same game. */
static void open_in_browser(App *app, const VisitRequest *request) {
    char plain[INVITE_SIZE];
    invite_format_web(&request->server, plain);
    const int before_room = (int)strcspn(plain, "#");
    char url[INVITE_SIZE + sizeof "?screen"];
    SDL_snprintf(url, sizeof url, "%.*s%s%s", before_room, plain,
                 request->big_screen ? "?screen" : "", plain + before_room);
    const Language *language = app->ui.language;
    if (system_open_url(url)) {
        app_toast(app, (Notice){MINT, tr(language, "This link is played in your browser, which is "
                                                   "opening.")});
    } else {
        app_toast(app, (Notice){ALARM, tr(language, "This link is played in a browser. Open it in "
                                                    "yours.")});
    }
}

/* A static page reaches no server, so whatever needs one happens on the default server's page. */
static void leave_static_page(App *app, const Invite *room) {
    if (app->home.host[0] == '\0') {
        app_toast(app, (Notice){GOLD, tr(app->ui.language,
                                         "This site has no server for playing online. You can play "
                                         "the computer, or a friend beside you.")});
        return;
    }
    const Invite there = invite_moved_to(&app->home, room);
    char url[INVITE_SIZE];
    invite_format_web(&there, url);
    system_open_url(url);
}

void app_play(App *app, const VisitRequest *request) {
    if (request->kind == VISIT_SERVER && system_is_static_page()) {
        leave_static_page(app, &request->server);
        return;
    }
    if (request->kind == VISIT_SERVER && request->server.https && !system_is_page()) {
        open_in_browser(app, request);
        return;
    }
    Destination destination = {SCREEN_MATCH, .request = *request};
    /* A page dials the server that it came from, whichever one an invite names. */
    if (request->kind == VISIT_SERVER && app->home.host[0] != '\0') {
        if (invite_same_server(&request->server, &app->home) ||
            invite_same_server(&request->server, &app->direct)) {
            destination.request.server = invite_moved_to(&app->home, &request->server);
        } else {
            destination.screen = SCREEN_PROBLEM;
            destination.failure = (Failure){FAILURE_OTHER_SITE, .server = request->server};
        }
    }
    navigation_push(&app->navigation, &destination);
}

bool app_last_server(const App *app, Invite *server, Name *name) {
    const Settings *settings = &app->settings;
    if (invite_read_address(settings->recent[0], server) != INVITE_GOOD) {
        return false;
    }
    *name = settings->recent_names[0].text[0] != '\0' ? settings->recent_names[0]
                                                      : name_clean(server->host);
    return true;
}

bool app_can_open_app(const App *app) {
    return app->direct.host[0] != '\0' && !ui_by_touch(&app->ui);
}

void app_open_app(App *app, const Invite *room) {
    const Invite invite = room != NULL ? invite_moved_to(&app->direct, room) : app->direct;
    char text[INVITE_SIZE];
    invite_format(&invite, text);
    const char *scheme = SDL_strncmp(text, "pong://", 7) == 0 ? "" : "pong://";
    char url[sizeof "pong://" + INVITE_SIZE];
    SDL_snprintf(url, sizeof url, "%s%s", scheme, text);
    system_open_url(url);
}

Name app_two_player_name(const App *app, Side side) {
    /* TRANSLATORS: the names of two players at one machine, after the colours of their paddles. */
    const Text name = side == SIDE_LEFT ? tr_in(app->ui.language, "player", "Mint")
                                        : tr_in(app->ui.language, "player", "Coral");
    return name_clean(name.chars);
}

Text app_source_title(const App *app, Source source) {
    static const Msgid TITLES[] = {[SOURCE_LETTERS] = MSGID_IN("key", "W and S"),
                                   [SOURCE_ARROWS] = MSGID_IN("key", "Up and Down"),
                                   [SOURCE_MOUSE] = MSGID("Mouse"),
                                   [SOURCE_CONTROLLER] = MSGID("Controller")};
    return tr_msgid(app->ui.language, TITLES[source.kind]);
}

void app_toast(App *app, Notice notice) {
    app->toast = notice;
    app->toast_us = app->pacer.frame_us;
}

void app_report_problem(App *app, const FileProblem *problem) {
    cli_fail("pong", 0, "%s", file_problem_text(ENGLISH, problem).chars);
    app_toast(app, (Notice){ALARM, file_problem_text(app->ui.language, problem)});
}

void app_post_toast(App *app) {
    /* Time to read it, and a quarter of a second to fade. */
    const float seconds = 2 + (float)SDL_utf8strlen(app->toast.text.chars) / 20;
    const float opacity = 4 * seconds * afterglow(app->toast_us, app->ui.now, seconds);
    if (opacity > 0) {
        ui_post(&app->ui, ROLE_STATUS, "toast",
                (Notice){color_fade(app->toast.color, opacity), app->toast.text});
    }
}

void app_enforce_settings(App *app) {
    const Settings *settings = &app->settings;
    controls_bind(&app->controls, settings->keys);
    app->sound.volume = settings->mute ? 0 : (float)settings->volume / 100;
    window_set_full_screen(&app->window, settings->full_screen);
}

void app_apply_settings(App *app) {
    app_enforce_settings(app);
    app->save_at_us = app->pacer.frame_us + SAVE_AFTER_US;
}

void app_save_settings(App *app) {
    FileProblem problem;
    app->save_at_us = 0;
    if (app->settings_path[0] == '\0' ||
        settings_save(&app->saved, &app->settings, app->settings_path, &problem)) {
        app->saved = app->settings;
    } else {
        app_report_problem(app, &problem);
    }
}
