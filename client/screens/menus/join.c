/* Finding a game: by invite or address, on the local network, or among recent servers. */
#include "client/online/lan.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/screens.h"
#include "client/screens/ui/field.h"

enum { LIST_WIDTH = 400 };

typedef struct JoinState {
    JoinMode mode; /* JOIN_CREATE opens a private room on whichever server is chosen */
    Editor address;
    Text problem;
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
    if (app_open_player_url(app, join->address.text)) {
        join->address = (Editor){0};
        return;
    }
    const InviteFault fault = invite_read(join->address.text, &server);
    if (fault != INVITE_GOOD) {
        join->problem = invite_fault_text(app->ui.language, fault);
    } else if (server.has_code && join->mode == JOIN_CREATE) {
        join->problem =
            tr(app->ui.language, "That is an invite to a room. Give just the server's address.");
    } else {
        join->problem = NO_TEXT;
        choose_server(app, join, &server);
    }
}

static void address_form(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const bool creating = join->mode == JOIN_CREATE;
    if (ui->press.action == ACTION_TEXT || ui->press.action == ACTION_OTHER) {
        join->problem = NO_TEXT;
    }
    const Text label = creating ? tr(language, "A server's address")
                                : tr(language, "A friend's invite, or a server's address.");
    ui_text(ui, "how", SIZE_NOTE, MUTED, label);
    bool entered =
        ui_field(ui, "address", layout_block(&ui->layout, ROW_HEIGHT + 4), &join->address, label);
    if (entered && ui_by_controller(ui)) {
        entered = false;
        ui_set_focus(ui, "join");
        navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .question = QUESTION_ADDRESS,
                                                         .editor = &join->address});
    }
    ui_gap(ui, GAP);
    ui_notice(ui, ROLE_ALERT, "problem", (Notice){ALARM, join->problem});
    entered |= ui_button(ui, "join",
                         creating ? tr(language, "Open a private room") : tr(language, "Join"));
    if (ui_button(ui, "paste", tr(language, "Paste"))) {
        editor_set(&join->address, join->address.text);
        editor_paste(&join->address);
        join->problem = NO_TEXT;
        ui_set_focus(ui, "join");
    }
    if (entered) {
        join_typed(app, join);
    }
}

static Text lan_detail(const Language *language, const LanGame *game) {
    if (game->other_version) {
        return tr(language, "Another version");
    }
    return text_listed(
        game->hosted ? tr(language, "A friend's game") : tr(language, "Server"),
        tr_plural(language, game->players, "%d player", "%d players", game->players));
}

static void lan_row(App *app, const JoinState *join, const LanGame *game) {
    char address[ADDRESS_SIZE];
    invite_format_address(&game->server, address);
    if (ui_row(&app->ui, verbatim("nearby.%s", address).chars, verbatim("%s", game->name.text),
               lan_detail(app->ui.language, game))) {
        const VisitRequest request = {VISIT_SERVER, .server = game->server, .mode = join->mode};
        if (game->hosted && !game->other_version) {
            navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .request = request,
                                                             .question = QUESTION_CODE});
        } else {
            choose_server(app, join, &game->server);
        }
    }
}

static void lan_list(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const LanGame *games = NULL;
    const size_t count = lan_poll(join->lan, ui->now, &games);
    const Container panel = ui_panel(ui, "nearby", tr(ui->language, "On this network"));
    for (size_t i = 0; i < count; i++) {
        lan_row(app, join, &games[i]);
    }
    if (count == 0) {
        ui_panel_text(ui, "none", MUTED, tr(ui->language, "Looking for games nearby…"));
    }
    ui_end_panel(ui, panel);
}

static void recent_list(App *app, JoinState *join) {
    Ui *ui = &app->ui;
    const Container panel = ui_panel(ui, "recent", tr(ui->language, "Recent servers"));
    for (int i = 0; i < RECENT_SERVERS && app->settings.recent[i][0] != '\0'; i++) {
        const char *address = app->settings.recent[i];
        const char *name = app->settings.recent_names[i].text;
        const bool named = name[0] != '\0';
        if (ui_row(ui, verbatim("recent.%s", address).chars, verbatim("%s", named ? name : address),
                   verbatim("%s", named ? address : ""))) {
            editor_set(&join->address, address);
            join_typed(app, join);
        }
    }
    if (app->settings.recent[0][0] == '\0') {
        ui_panel_text(ui, "none", MUTED, tr(ui->language, "None yet."));
    }
    ui_end_panel(ui, panel);
}

static void join_run(App *app, void *state) {
    Ui *ui = &app->ui;
    JoinState *join = state;
    const Container page = ui_page(ui, join->mode == JOIN_CREATE ? tr(ui->language, "Use a server")
                                                                 : tr(ui->language, "Join a game"));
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
