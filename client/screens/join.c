/* Finding a game: by invite or address, on the local network, or among recent servers. */
#include "client/screens/app.h"

enum { WIDTH = CANVAS_WIDTH - 2 * MARGIN, LIST_TOP = 372, LIST_ROWS = 5, LAN_WIDTH = 620 };

const char *join_typed(App *app, JoinMode mode) {
    VisitRequest request = {.kind = VISIT_SERVER, .mode = mode};
    const char *problem = invite_parse(app->join.address.text, &request.server);
    if (problem == NULL && request.server.has_code && mode != JOIN_QUICK) {
        problem = "That is an invite to a room. Choose Join, or give just the server's address.";
    }
    if (problem == NULL) {
        match_begin(app, &request);
    }
    return problem;
}

static void address_form(App *app) {
    Ui *ui = &app->ui;
    JoinState *join = &app->join;
    const Press press = ui->press;
    if (press.action == ACTION_TEXT || press.action == ACTION_OTHER) {
        join->problem = NULL;
    }
    const bool entered = ui_field(ui, (Box){MARGIN, 128, WIDTH - 144, 58}, &join->address,
                                  "Paste an invite, or type a server's address");
    if (entered && press.device == DEVICE_CONTROLLER) {
        ask_open(app, ASK_ADDRESS, NULL);
        return;
    }
    if (ui_button(ui, (Box){MARGIN + WIDTH - 130, 128, 130, 58}, "Paste")) {
        editor_set(&join->address, join->address.text);
        editor_paste(&join->address);
        join->problem = NULL;
        ui->focus = ui->count;
    }
    Box row = {MARGIN, 202, WIDTH, BUTTON_HEIGHT};
    if (ui_next_button(ui, &row, "Join") || entered) {
        join->problem = join_typed(app, JOIN_QUICK);
    }
    if (ui_next_button(ui, &row, "Open a private room")) {
        join->problem = join_typed(app, JOIN_CREATE);
    }
    if (ui_next_button(ui, &row, "Play its computer")) {
        join->problem = join_typed(app, JOIN_COMPUTER);
    }
    if (join->problem != NULL) {
        draw_text(&ui->pen, MARGIN, 280, (TextStyle){SIZE_NOTE, ALARM, .wrap = WIDTH},
                  join->problem);
    }
}

static void lan_row(App *app, Box box, const LanGame *game) {
    char players[32];
    SDL_snprintf(players, sizeof players, game->players == 1 ? "%d player" : "%d players",
                 game->players);
    const Notice detail = notice(MUTED, "%s · %s · %d ms",
                                 game->other_version ? "Other version"
                                 : game->hosted      ? "Hosted"
                                                     : "Server",
                                 players, game->ping_ms);
    if (ui_row(&app->ui, box, game->name.text, detail.text)) {
        const VisitRequest request = {
            .kind = VISIT_SERVER, .server = game->server, .mode = JOIN_QUICK};
        if (game->hosted && !game->other_version) {
            ask_open(app, ASK_CODE, &request);
        } else {
            match_begin(app, &request);
        }
    }
}

static void draw_empty(Ui *ui, Box list, const char *text) {
    draw_text(&ui->pen, list.x + 26, list.y + 28,
              (TextStyle){SIZE_NOTE, MUTED, .wrap = list.w - 52}, text);
}

static void lan_list(App *app) {
    Ui *ui = &app->ui;
    JoinState *join = &app->join;
    const Box list = {MARGIN, LIST_TOP, LAN_WIDTH, LIST_ROWS * ROW_HEIGHT};
    const LanGame *games = NULL;
    const size_t count = lan_poll(join->lan, ui->now, &games);
    ui_section(ui, list.x, LIST_TOP - 24, "ON THIS NETWORK");
    draw_panel(ui->canvas, list, CORNER, 0, PANEL);
    ui_scroll(ui, list, &join->first_game, count, LIST_ROWS);
    for (size_t row = 0; row < LIST_ROWS && join->first_game + row < count; row++) {
        lan_row(app, (Box){list.x, list.y + (float)row * ROW_HEIGHT, list.w, ROW_HEIGHT},
                &games[join->first_game + row]);
    }
    if (count == 0) {
        draw_empty(ui, list,
                   "Looking for games… One appears here as soon as somebody nearby hosts it.");
    }
}

static void recent_list(App *app) {
    Ui *ui = &app->ui;
    const Box list = {MARGIN + LAN_WIDTH + 32, LIST_TOP, WIDTH - LAN_WIDTH - 32,
                      LIST_ROWS * ROW_HEIGHT};
    ui_section(ui, list.x, LIST_TOP - 24, "RECENT SERVERS");
    draw_panel(ui->canvas, list, CORNER, 0, PANEL);
    for (int i = 0; i < RECENT_SERVERS && app->settings.recent[i][0] != '\0'; i++) {
        const char *address = app->settings.recent[i];
        if (ui_row(ui, (Box){list.x, list.y + (float)i * ROW_HEIGHT, list.w, ROW_HEIGHT}, address,
                   "")) {
            editor_set(&app->join.address, address);
            app->join.problem = join_typed(app, JOIN_QUICK);
        }
    }
    if (app->settings.recent[0][0] == '\0') {
        draw_empty(ui, list, "None yet.");
    }
}

void join_screen(App *app) {
    JoinState *join = &app->join;
    app->came_from = join_screen;
    if (join->lan == NULL) {
        join->lan = lan_open();
    }
    if (ui_page(&app->ui, "Join a game")) {
        app_go(app, menu_screen);
    }
    address_form(app);
    lan_list(app);
    recent_list(app);
    if (app->next_screen != NULL) {
        lan_close(join->lan);
        join->lan = NULL;
        join->problem = NULL;
    }
}
