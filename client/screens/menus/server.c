/* One server: its name, its ping and how many are on, and the ways to play there. */
#include "client/online/probe.h"
#include "client/platform/system.h"
#include "client/screens/screens.h"

typedef struct ServerState {
    Invite server;
    Name name; /* from the recent servers, until the server has answered */
    Probe *probe;
    const ProbeResult *result;
    bool covered; /* by another screen, since the server was last asked */
} ServerState;

static Notice status(const ProbeResult *result) {
    if (result == NULL) {
        return notice(MUTED, "Asking…");
    }
    if (result->failure.kind != FAILURE_NONE) {
        return notice(ALARM, "%s", result->failure.text);
    }
    const ServerInfo *info = &result->server;
    return notice(info->draining ? GOLD : MINT, "%d %s on · %d ms%s%s", info->players,
                  info->players == 1 ? "player" : "players", result->ping_ms,
                  info->needs_password ? " · has a password" : "",
                  info->draining ? " · shutting down" : "");
}

static void way_to_play(App *app, const ServerState *state, JoinMode mode, const char *label,
                        const char *help) {
    if (ui_row(&app->ui, label, "")) {
        const bool own_room = mode == JOIN_CREATE || mode == JOIN_COMPUTER;
        app_play(app, &(VisitRequest){VISIT_SERVER, .server = state->server, .mode = mode,
                                      .rules = own_room ? app->rules : (Rules){0}});
    }
    ui_help(&app->ui, help);
}

static void server_run(App *app, void *opaque) {
    Ui *ui = &app->ui;
    const ServerState *state = opaque;
    char address[ADDRESS_SIZE];
    invite_format_address(&state->server, address);
    const Container page = ui_page(ui, state->name.text[0] != '\0' ? state->name.text : "Server");
    ui_text(ui, SIZE_NOTE, MUTED, address);
    const Notice line = status(state->result);
    ui_text(ui, SIZE_BODY, line.color, line.text);
    ui->layout.column.w = SDL_min(ui->layout.column.w, 620);
    const Container panel = ui_panel(ui);
    way_to_play(app, state, JOIN_QUICK, "Quick match",
                "Play whoever comes next, and the computer until then.");
    way_to_play(app, state, JOIN_CREATE, "Private room", "Opens a room, and gives you its invite.");
    way_to_play(app, state, JOIN_COMPUTER, "Play the computer", "Nobody will take its seat.");
    way_to_play(app, state, JOIN_WATCH, "Watch", "Shows a quick match that is being played.");
    if (ui_row(ui, "Join with a code", "")) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_ASK,
                                       .request = {VISIT_SERVER, .server = state->server},
                                       .question = QUESTION_CODE});
    }
    ui_help(ui, "Type the code that is on a friend's screen.");
    ui_end_panel(ui, panel);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void ask_server(ServerState *state) {
    probe_close(state->probe);
    state->probe = probe_open(&state->server, !system_is_page());
    state->result = NULL;
    state->covered = false;
}

static void server_step(App *app, void *opaque, Micros now) {
    ServerState *state = opaque;
    if (navigation_top(&app->navigation) != SCREEN_SERVER) {
        state->covered = true;
        return;
    }
    if (state->covered) {
        ask_server(state);
    }
    state->result = probe_poll(state->probe, now);
    if (state->result == NULL || state->result->failure.kind != FAILURE_NONE) {
        return;
    }
    state->name = state->result->server.name;
    /* A hosted game has one room, and nothing else to choose. */
    if (state->result->server.hosted) {
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_ASK,
                                          .request = {VISIT_SERVER, .server = state->server},
                                          .question = QUESTION_CODE});
    }
}

static void server_open(App *app, void *opaque, const Destination *destination) {
    ServerState *state = opaque;
    state->server = destination->request.server;
    char address[ADDRESS_SIZE];
    invite_format_address(&state->server, address);
    for (int i = 0; i < RECENT_SERVERS; i++) {
        if (SDL_strcmp(app->settings.recent[i], address) == 0) {
            state->name = app->settings.recent_names[i];
        }
    }
    ask_server(state);
}

static void server_close(App *app, void *state) {
    (void)app;
    probe_close(((ServerState *)state)->probe);
}

const Screen SERVER_SCREEN = {sizeof(ServerState), .open = server_open, .step = server_step,
                              .run = server_run, .close = server_close};
