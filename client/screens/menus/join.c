/* Finding a game: by invite or address, on the local network, or among recent servers. */
#include "client/online/lan.h"
#include "client/screens/screens.h"
#include "client/screens/ui/field.h"

enum { LIST_WIDTH = 400 };

typedef struct JoinState {
    JoinMode mode; /* JOIN_CREATE opens a private room on whichever server is chosen */
    Editor address;
    const char *problem;
    Lan *lan;
} JoinState;

static void choose_server(App *app, const JoinState *join, const Invite *server) {
    const VisitRequest request = {VISIT_SERVER, .server = *server, .mode = join->mode,
                                  .rules = app->rules};
    if (server->has_code || server->https || join->mode == JOIN_CREATE) {
        app_play(app, &request);
    } else {
        navigation_push(&app->navigation, &(Destination){SCREEN_SERVER, .request = request});
    }
}

static void join_typed(App *app, JoinState *join) {
    Invite server;
    join->problem = invite_parse(join->address.text, &server);
    if (join->problem == NULL && server.has_code && join->mode == JOIN_CREATE) {
        join->problem = "That is an invite to a room. Give just the server's address.";
    }
    if (join->problem == NULL) {
        choose_server(app, join, &server);
    }
}

static void address_form(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const bool creating = join->mode == JOIN_CREATE;
    if (ui->press.action == ACTION_TEXT || ui->press.action == ACTION_OTHER) {
        join->problem = NULL;
    }
    Box row = layout_block(&ui->layout, ROW_HEIGHT + 4);
    const Box paste = box_cut_right(&row, 110);
    bool entered = ui_field(ui, row, &join->address,
                            creating ? "A server's address" : "An invite, or a server's address");
    if (entered && ui_by_controller(ui)) {
        entered = false;
        ui_set_focus(ui, 2);
        navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .question = QUESTION_ADDRESS,
                                                         .editor = &join->address});
    }
    if (ui_button_at(ui, paste, "Paste")) {
        editor_set(&join->address, join->address.text);
        editor_paste(&join->address);
        join->problem = NULL;
        ui_set_focus(ui, ui->count);
    }
    ui_gap(ui, GAP);
    ui_text(ui, SIZE_NOTE, ALARM, join->problem != NULL ? join->problem : "");
    if (ui_button(ui, creating ? "Open a private room" : "Join") || entered) {
        join_typed(app, join);
    }
}

static void lan_row(App *app, const JoinState *join, const LanGame *game) {
    const Notice detail = notice(MUTED, "%s · %d on · %d ms",
                                 game->other_version ? "Other version"
                                 : game->hosted      ? "Hosted"
                                                     : "Server",
                                 game->players, game->ping_ms);
    if (ui_row(&app->ui, game->name.text, detail.text)) {
        const VisitRequest request = {VISIT_SERVER, .server = game->server, .mode = join->mode};
        if (game->hosted && !game->other_version) {
            navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .request = request,
                                                             .question = QUESTION_CODE});
        } else {
            choose_server(app, join, &game->server);
        }
    }
}

static void draw_empty(Ui *ui, const char *text) {
    const Box box = box_inset(layout_block(&ui->layout, ROW_HEIGHT), 22, 0);
    draw_text(&ui->pen, box.x, box_centre(box).y, (TextStyle){SIZE_NOTE, MUTED, .fit = box.w},
              text);
}

static void lan_list(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const LanGame *games = NULL;
    const size_t count = lan_poll(join->lan, ui->now, &games);
    const Container panel = ui_panel(ui);
    ui_section(ui, "ON THIS NETWORK");
    for (size_t i = 0; i < count; i++) {
        lan_row(app, join, &games[i]);
    }
    if (count == 0) {
        draw_empty(ui, "Looking for games nearby…");
    }
    ui_end_panel(ui, panel);
}

static void recent_list(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const Container panel = ui_panel(ui);
    ui_section(ui, "RECENT SERVERS");
    for (int i = 0; i < RECENT_SERVERS && app->settings.recent[i][0] != '\0'; i++) {
        const char *address = app->settings.recent[i];
        const char *name = app->settings.recent_names[i].text;
        if (name[0] != '\0' ? ui_row(ui, name, address) : ui_row(ui, address, "")) {
            editor_set(&join->address, address);
            join_typed(app, join);
        }
    }
    if (app->settings.recent[0][0] == '\0') {
        draw_empty(ui, "None yet.");
    }
    ui_end_panel(ui, panel);
}

static void join_run(App *app, void *state) {
    Ui *ui = &app->ui;
    JoinState *join = state;
    const Container page = ui_page(ui, join->mode == JOIN_CREATE ? "Use a server" : "Join a game");
    address_form(app, join);
    ui_gap(ui, 2 * GAP);
    Columns columns = layout_columns(&ui->layout, 2, LIST_WIDTH);
    layout_next_column(&ui->layout, &columns);
    lan_list(app, join);
    layout_next_column(&ui->layout, &columns);
    recent_list(app, join);
    layout_end_columns(&ui->layout, &columns);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void join_open(App *app, void *state, const Destination *destination) {
    (void)app;
    *(JoinState *)state = (JoinState){.mode = destination->request.mode, .lan = lan_open()};
}

static void join_close(App *app, void *state) {
    (void)app;
    lan_close(((JoinState *)state)->lan);
}

const Screen JOIN_SCREEN = {sizeof(JoinState), .open = join_open, .run = join_run,
                            .close = join_close};
