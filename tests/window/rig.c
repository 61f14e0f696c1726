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

Shell *rig_shell(App *app) {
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
    SDL_strlcpy(app->settings.language, "en", sizeof app->settings.language);
    assert_true(shell_open(shell));
    SDL_SetWindowSize(app->window.handle, width, height);
    rig_frame(app);
    return app;
}

void rig_close(App *app) {
    shell_close(rig_shell(app));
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
    shell_wait(rig_shell(app));
    shell_frame(rig_shell(app));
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
    shell_event(rig_shell(app), &event);
    rig_frame(app);
}

void rig_key(App *app, SDL_Scancode key) {
    SDL_PushEvent(
        &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {key, .sym = SDL_GetKeyFromScancode(key)}}});
    rig_frame(app);
}

const Node *rig_find(const App *app, const char *id) {
    return nodes_find_id(app->ui.shown, id);
}

const Node *rig_node(const App *app, const char *id) {
    const Node *node = rig_find(app, id);
    if (node == NULL) {
        fail_msg("there is no \"%s\" on the screen", id);
        abort();
    }
    return node;
}

const char *rig_focus(const App *app) {
    const Node *node = nodes_find(app->ui.shown, app->ui.position.cursor.focus);
    return node != NULL ? node->id : "";
}

bool rig_says(const App *app, const char *words) {
    const NodeList *shown = app->ui.shown;
    for (int i = 0; i < shown->count; i++) {
        if (SDL_strstr(shown->nodes[i].text, words) != NULL) {
            return true;
        }
    }
    return false;
}

void rig_look(App *app) {
    for (int i = 0; i < app->ui.shown->count; i++) {
        app->ui.shown->nodes[i].since_us -= SEEN_AFTER_US;
    }
}

void rig_choose(App *app, const char *id) {
    while (SDL_strcmp(rig_focus(app), id) != 0) {
        assert_int_equal(rig_node(app, id)->takes, TAKES_FOCUS);
        rig_key(app, SDL_SCANCODE_TAB);
    }
    rig_look(app);
    rig_key(app, SDL_SCANCODE_RETURN);
}

void rig_click(App *app, SDL_FPoint at, int clicks) {
    const SDL_Rect place = canvas_to_window(app->ui.canvas, (Box){at.x, at.y, 0, 0});
    rig_event(app, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                          .clicks = (Uint8)clicks, .x = place.x, .y = place.y}});
}

void rig_finger(App *app, Uint32 type, SDL_FingerID finger, SDL_FPoint at) {
    const Box bounds = app->ui.bounds;
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {type, .fingerId = finger, .x = at.x / bounds.w, .y = at.y / bounds.h}});
}

void rig_tap(App *app, const char *id) {
    const Box view = rig_node(app, id)->view;
    SDL_FPoint at = box_centre(rig_node(app, id)->box);
    if (!box_holds(view, at)) {
        const SDL_FPoint middle = box_centre(view);
        const SDL_FPoint end = {middle.x, 2 * middle.y - at.y};
        rig_finger(app, SDL_FINGERDOWN, 0, middle);
        rig_finger(app, SDL_FINGERMOTION, 0, end);
        rig_finger(app, SDL_FINGERUP, 0, end);
        rig_frame(app);
        at = box_centre(rig_node(app, id)->box);
    }
    assert_true(box_holds(rig_node(app, id)->view, at));
    rig_look(app);
    rig_finger(app, SDL_FINGERDOWN, 0, at);
    rig_finger(app, SDL_FINGERUP, 0, at);
    rig_frame(app);
}

Invite rig_serve(App *app) {
    return rig_serve_to(app, 0);
}

Invite rig_serve_to(App *app, int points) {
    ServerError error;
    Server *server = server_start(&(ServerOptions){.address.ip = ip_loopback(),
                                                   .name = {"The club"},
                                                   .lobby = {.max_players = 16, .points = points}},
                                  &error);
    assert_non_null(server);
    rig_of(app)->server = server;
    return (Invite){"127.0.0.1", .port = server_port(server)};
}

static Guest *join(App *app, Invite invite, const char *name, JoinMode mode) {
    Rig *rig = rig_of(app);
    assert_true(rig->guest_count < GUEST_LIMIT);
    Guest *guest = &rig->guests[rig->guest_count++];
    /* With a fingerprint, a slow answer would start a search of the local network. */
    invite.has_fingerprint = false;
    guest->connection =
        connection_open(&(ConnectionOptions){invite, .join = {mode, .name = name_clean(name)}});
    RUN_UNTIL(app, guest->render.phase != PHASE_CONNECTING);
    return guest;
}

Guest *rig_guest(App *app, Invite invite, const char *name) {
    return join(app, invite, name, JOIN_QUICK);
}

Guest *rig_host(App *app, Invite server, const char *name) {
    return join(app, server, name, JOIN_CREATE);
}

bool rig_shows(const App *app, const char *title) {
    return app->ui.title != NULL && SDL_strcmp(app->ui.title, title) == 0;
}
