/* One server: its name, how many are there, and the ways to play there. */
#include "client/online/probe.h"
#include "client/platform/system.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/menus/emblem.h"
#include "client/screens/screens.h"
#include "client/screens/ui/tiles.h"

typedef struct ServerState {
    Invite server;
    Name name; /* from the recent servers, until the server has answered */
    Probe *probe;
    const ProbeResult *result;
    bool covered; /* by another screen, since the server was last asked */
} ServerState;

static Notice status(const Language *language, const ProbeResult *result) {
    if (result == NULL) {
        return (Notice){MUTED, tr(language, "Seeing who is here…")};
    }
    if (result->failure.kind != FAILURE_NONE) {
        return (Notice){ALARM, failure_text(language, &result->failure)};
    }
    const ServerInfo *info = &result->server;
    Text text = info->players == 0 ? tr(language, "Nobody is here right now")
                                   : tr_plural(language, info->players, "%d player is here",
                                               "%d players are here", info->players);
    if (result->ping_ms > SLOW_PING_MS) {
        text = text_listed(text, tr(language, "Delay: %d ms", result->ping_ms));
    }
    if (info->needs_password) {
        text = text_listed(text, tr(language, "Needs a password"));
    }
    if (info->draining) {
        text = text_listed(text, tr(language, "Shutting down"));
    }
    return (Notice){info->draining ? GOLD : MINT, text};
}

static void play(App *app, const ServerState *state, JoinMode mode) {
    const bool own_room = mode == JOIN_CREATE || mode == JOIN_COMPUTER;
    app_play(app, &(VisitRequest){VISIT_SERVER, .server = state->server, .mode = mode,
                                  .rules = own_room ? app->rules : (Rules){0}});
}

static void main_ways(App *app, const ServerState *state) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Tile tiles[] = {{"quick-match", tr(language, "Quick match"),
                     tr(language, "Play whoever comes next, and the computer until then."),
                     .accent = MINT},
                    {"private-room", tr(language, "Private room"),
                     tr(language, "Get a link to send to your friends."), .accent = CORAL}};
    const int chosen = ui_tiles(ui, tiles, SDL_arraysize(tiles), TILE_LARGE);
    draw_emblem(ui->canvas, EMBLEM_RALLY, tiles[0].picture, CORAL);
    draw_emblem(ui->canvas, EMBLEM_CHAIN, tiles[1].picture, CORAL);
    if (chosen >= 0) {
        play(app, state, chosen == 0 ? JOIN_QUICK : JOIN_CREATE);
    }
}

static void other_ways(App *app, const ServerState *state) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Tile tiles[] = {{"computer", tr(language, "Play the computer"),
                     tr(language, "Nobody will take its seat."), .accent = MUTED},
                    {"watch", tr(language, "Watch"),
                     tr(language, "See a quick match that is being played."), .accent = MUTED},
                    {"code", tr(language, "Join with a code"),
                     tr(language, "Type the code that is on a friend's screen."), .accent = MUTED}};
    const int chosen = ui_tiles(ui, tiles, SDL_arraysize(tiles), TILE_SMALL);
    draw_face_emblem(ui->canvas, app->settings.level, tiles[0].picture);
    draw_emblem(ui->canvas, EMBLEM_EYE, tiles[1].picture, MINT);
    draw_emblem(ui->canvas, EMBLEM_CODE, tiles[2].picture, GOLD);
    if (chosen == 2) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_ASK,
                                       .request = {VISIT_SERVER, .server = state->server},
                                       .question = QUESTION_CODE});
    } else if (chosen >= 0) {
        play(app, state, chosen == 0 ? JOIN_COMPUTER : JOIN_WATCH);
    }
}

static void server_run(App *app, void *opaque) {
    Ui *ui = &app->ui;
    const ServerState *state = opaque;
    char address[ADDRESS_SIZE];
    invite_format_address(&state->server, address);
    const bool named = state->name.text[0] != '\0';
    const Container page =
        ui_page(ui, named ? verbatim("%s", state->name.text) : tr(ui->language, "Server"));
    const Notice line = status(ui->language, state->result);
    ui_paragraph(ui, ROLE_STATUS, "status", (TextStyle){SIZE_BODY, .color = line.color}, line.text);
    ui_gap(ui, ui_is_small(ui) ? 0 : GAP);
    main_ways(app, state);
    other_ways(app, state);
    ui_text(ui, "address", SIZE_LABEL, MUTED, tr(ui->language, "Address: %s", address));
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
