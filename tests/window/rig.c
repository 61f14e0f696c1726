#include "tests/window/rig.h"

#include "server/server.h"

#include <stdlib.h>

enum { GUEST_LIMIT = 8 };

typedef struct Rig {
    Shell shell;
    Server *server;
    Guest guests[GUEST_LIMIT];
    int guest_count;
} Rig;

/* The app is the shell's first member, and that is the rig's. */
static Rig *rig_of(App *app) {
    return (Rig *)app;
}

static Shell *shell_of(App *app) {
    return &rig_of(app)->shell;
}

App *rig_open(int width, int height) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    Shell *shell = &rig->shell;
    App *app = &shell->app;
    app->settings = settings_default();
    assert_true(shell_open(shell));
    SDL_SetWindowSize(app->window.handle, width, height);
    rig_frame(app);
    return app;
}

void rig_close(App *app) {
    shell_close(shell_of(app));
    Rig *rig = rig_of(app);
    for (int i = 0; i < rig->guest_count; i++) {
        connection_close(rig->guests[i].connection);
    }
    if (rig->server != NULL) {
        server_close(rig->server);
    }
    free(rig);
}

void rig_frame(App *app) {
    shell_wait(shell_of(app));
    shell_frame(shell_of(app));
    Rig *rig = rig_of(app);
    for (Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
        if (guest->connection != NULL) {
            /* It runs from the ball, so that points are quick. */
            const Steering steering = {guest->render.ball_y < CENTRE_Y ? CANVAS_HEIGHT : 0, 1};
            guest->render = *connection_frame(guest->connection, steering, os_now_us());
        }
    }
}

void rig_event(App *app, SDL_Event event) {
    shell_event(shell_of(app), &event);
    rig_frame(app);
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

void rig_finger(App *app, Uint32 type, SDL_FingerID finger, SDL_FPoint at) {
    const Box bounds = app->ui.bounds;
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {type, .fingerId = finger, .x = at.x / bounds.w, .y = at.y / bounds.h}});
}

void rig_tap(App *app, const char *label) {
    if (rig_find(app, label) < 0) {
        fail_msg("there is no \"%s\" on the screen", label);
    }
    const SDL_FPoint middle = box_centre(app->ui.bounds);
    SDL_FPoint at = box_centre(app->ui.widgets[rig_find(app, label)].box);
    if (at.y < ROW_HEIGHT || at.y > app->ui.bounds.h - ROW_HEIGHT) {
        const SDL_FPoint end = {middle.x, 2 * middle.y - at.y};
        rig_finger(app, SDL_FINGERDOWN, 0, middle);
        rig_finger(app, SDL_FINGERMOTION, 0, end);
        rig_finger(app, SDL_FINGERUP, 0, end);
        rig_frame(app);
        at = box_centre(app->ui.widgets[rig_find(app, label)].box);
    }
    assert_true(at.y > 0 && at.y < app->ui.bounds.h);
    rig_finger(app, SDL_FINGERDOWN, 0, at);
    rig_finger(app, SDL_FINGERUP, 0, at);
    rig_frame(app);
}

Invite rig_serve(App *app) {
    ServerError error;
    Server *server = server_start(&(ServerOptions){.address.ip = ip_loopback(),
                                                   .name = {"The club"},
                                                   .lobby.max_players = 16},
                                  &error);
    assert_non_null(server);
    rig_of(app)->server = server;
    return (Invite){"127.0.0.1", .port = server_port(server)};
}

Guest *rig_guest(App *app, Invite invite, const char *name) {
    Rig *rig = rig_of(app);
    assert_true(rig->guest_count < GUEST_LIMIT);
    Guest *guest = &rig->guests[rig->guest_count++];
    /* With a fingerprint, a slow answer would start a search of the local network. */
    invite.has_fingerprint = false;
    guest->connection =
        connection_open(&(ConnectionOptions){invite, .join.name = name_clean(name)});
    RUN_UNTIL(app, guest->render.phase != PHASE_CONNECTING);
    return guest;
}

bool rig_shows(const App *app, const char *title) {
    return app->ui.title != NULL && SDL_strcmp(app->ui.title, title) == 0;
}
