/* The first screen: the ways to play, grouped as alone, together and online. */
#include "client/platform/system.h"
#include "client/screens/court/characters.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/menus/masthead.h"
#include "client/screens/screens.h"

enum { GROUP_WIDTH = 270 };

typedef struct MenuState {
    Micros opened_us;
    Notice rules_help;
} MenuState;

static bool item(Ui *ui, const char *label, const char *help) {
    const bool chosen = ui_row(ui, label, "");
    ui_help(ui, help);
    return chosen;
}

static bool button(Ui *ui, const char *label, const char *help) {
    const bool chosen = ui_button(ui, label);
    ui_help(ui, help);
    return chosen;
}

static void choose_level(App *app) {
    const Level level = app->settings.level;
    const int step = ui_choice(&app->ui, "Level", level_title(level));
    ui_help(&app->ui, character_of(level)->introduction);
    if (step != 0) {
        app->settings.level = level_after(level, step);
        app_apply_settings(app);
    }
}

static void alone(App *app) {
    Ui *ui = &app->ui;
    ui_section(ui, "ALONE");
    if (item(ui, "Play the computer", character_of(app->settings.level)->introduction)) {
        app_play(app, &(VisitRequest){VISIT_ALONE, .rules = app->rules});
    }
    choose_level(app);
    const Records *records = &app->records.records;
    const Notice beaten = notice(MUTED, "%d of %d", records_rivals_beaten(records), RIVAL_COUNT);
    if (ui_row(ui, "Rivals", beaten.text)) {
        app_show(app, SCREEN_RIVALS);
    }
    ui_help(ui, "Eight characters, each with a style and a weakness.");
    const int best = records->bests.endless_rally;
    if (ui_row(ui, "Endless rally", best > 0 ? notice(MUTED, "Best %d", best).text : "")) {
        app_play(app, &(VisitRequest){VISIT_ALONE, .rules = rules_endless()});
    }
    ui_help(ui, "Three lives against a wall, and a ball that keeps getting faster.");
}

static void together(App *app) {
    Ui *ui = &app->ui;
    ui_section(ui, "TOGETHER");
    if (item(ui, "Two players", "Both at this machine: keys, mouse, controllers or thumbs.")) {
        app_show(app, SCREEN_TWO_PLAYERS);
    }
    if (system_is_page()) {
        if (item(ui, "Invite a friend", "Opens a private room, and gives you its link.")) {
            app_play(app, &(VisitRequest){VISIT_SERVER, .server = app->home, .mode = JOIN_CREATE,
                                          .rules = app->rules});
        }
    } else if (item(ui, "Host a friend", "Opens a room on this machine, and copies its invite.")) {
        app_play(app, &(VisitRequest){VISIT_HOST, .rules = app->rules});
    }
}

/* A page reaches only the server that it came from. */
static void online_in_page(App *app) {
    Ui *ui = &app->ui;
    const VisitRequest request = {VISIT_SERVER, .server = app->home};
    if (item(ui, "Quick match", "Play whoever comes next, and the computer until then.")) {
        app_play(app, &request);
    }
    if (item(ui, "This server", "Who is on, watching a match, and joining with a code.")) {
        navigation_push(&app->navigation, &(Destination){SCREEN_SERVER, .request = request});
    }
    if (app_can_open_app(app) &&
        item(ui, "Open in the app", "If Pong is installed on this machine.")) {
        app_open_app(app, NULL);
    }
}

static void online(App *app) {
    Ui *ui = &app->ui;
    ui_section(ui, "ONLINE");
    if (system_is_page()) {
        online_in_page(app);
        return;
    }
    if (item(ui, "Join a game",
             "Paste an invite, dial a server, or pick a game on this network.")) {
        app_show(app, SCREEN_JOIN);
    }
    Invite server;
    Name name;
    if (app_last_server(app, &server, &name) &&
        item(ui, name.text, "Your server: a quick match, a private room, or a match to watch.")) {
        navigation_push(&app->navigation, &(Destination){SCREEN_SERVER, .request.server = server});
    }
}

static void groups(App *app) {
    static void (*const GROUPS[])(App *) = {alone, together, online};
    Ui *ui = &app->ui;
    Columns columns = layout_columns(&ui->layout, SDL_arraysize(GROUPS), GROUP_WIDTH);
    for (size_t i = 0; i < SDL_arraysize(GROUPS); i++) {
        layout_next_column(&ui->layout, &columns);
        const Container panel = ui_panel(ui);
        GROUPS[i](app);
        ui_end_panel(ui, panel);
    }
    layout_end_columns(&ui->layout, &columns);
}

static void other_screens(App *app, MenuState *menu) {
    Ui *ui = &app->ui;
    menu->rules_help = rules_text(app->rules);
    if (button(ui, "Rules", menu->rules_help.text)) {
        app_show(app, SCREEN_RULES);
    }
    if (button(ui, "Records", "Your rating, your bests, and your wins and losses.")) {
        app_show(app, SCREEN_RECORDS);
    }
    if (button(ui, "Replays", "Every finished match is kept.")) {
        app_show(app, SCREEN_REPLAYS);
    }
    if (button(ui, "Settings", "Your name, keys, sound and window.")) {
        app_show(app, SCREEN_SETTINGS);
    }
    app->quit |= !system_is_page() && button(ui, "Quit", "");
}

static void menu_run(App *app, void *state) {
    Ui *ui = &app->ui;
    MenuState *menu = state;
    const Container page = ui_page(ui, NULL);
    const float unfinished =
        app->settings.reduced_motion ? 0 : afterglow(menu->opened_us, ui->now, 0.6F);
    if (draw_masthead(ui, &app->records.records, unfinished)) {
        const int rung = records_open_rung(&app->records.records);
        app_play(app, &(VisitRequest){VISIT_ALONE, .rules = app->rules, .rival = rung});
    }
    groups(app);
    ui_gap(ui, ui_is_small(ui) ? GAP : 2 * GAP);
    other_screens(app, menu);
    if (ui_end_page(ui, page)) {
        ui_set_focus(ui, ui->count - 1);
    }
}

static void menu_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    *(MenuState *)state = (MenuState){.opened_us = app->pacer.frame_us};
}

const Screen MENU_SCREEN = {sizeof(MenuState), .open = menu_open, .run = menu_run};
