/* The ways to play that the first screen leaves out, and the choices that apply to them. */
#include "client/platform/system.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/menus/emblem.h"
#include "client/screens/screens.h"
#include "client/screens/ui/tiles.h"

static Text endless_detail(const Language *language, int best) {
    return best > 0 ? tr(language, "Three lives against a wall. Your best is %d.", best)
                    : tr(language, "Three lives against a wall. It only gets faster.");
}

static void on_this_machine(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Records *records = &app->records.records;
    const Level rival = rival_level(records_open_rung(records));
    Tile tiles[] = {
        {"two-players", tr(language, "Two players"),
         tr(language, "Share this screen with someone beside you."), .accent = CORAL},
        {"endless", tr(language, "Endless rally"),
         endless_detail(language, records->bests.endless_rally), .accent = GOLD},
        {"rivals", tr(language, "Rivals"),
         tr(language, "Each has a style and a weakness. You have beaten %d of %d.",
            records_rivals_beaten(records), RIVAL_COUNT),
         .accent = character_of(rival)->color},
    };
    const int chosen = ui_tiles(ui, tiles, SDL_arraysize(tiles), TILE_SMALL);
    draw_emblem(ui->canvas, EMBLEM_RALLY, tiles[0].picture, CORAL);
    draw_emblem(ui->canvas, EMBLEM_WALL, tiles[1].picture, GOLD);
    draw_face_emblem(ui->canvas, rival, tiles[2].picture);
    if (chosen == 0) {
        app_show(app, SCREEN_TWO_PLAYERS);
    } else if (chosen == 1) {
        app_play(app, &(VisitRequest){VISIT_ALONE, .rules = rules_endless()});
    } else if (chosen == 2) {
        app_show(app, SCREEN_RIVALS);
    }
}

static void show_server(App *app, const Invite *server) {
    navigation_push(&app->navigation,
                    &(Destination){SCREEN_SERVER, .request = {VISIT_SERVER, .server = *server}});
}

/* A page reaches only the server that it came from. */
static void online_in_page(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Tile tiles[] = {{"server", tr(language, "This server"),
                     tr(language, "See who is here, watch a match, or join with a code."),
                     .accent = MINT},
                    {"open-in-the-app", tr(language, "Open in the app"),
                     tr(language, "If Pong is installed on this machine."), .accent = CORAL}};
    const int chosen = ui_tiles(ui, tiles, app_can_open_app(app) ? 2 : 1, TILE_SMALL);
    draw_emblem(ui->canvas, EMBLEM_SERVER, tiles[0].picture, MINT);
    draw_emblem(ui->canvas, EMBLEM_CHAIN, tiles[1].picture, CORAL);
    if (chosen == 0 && system_is_static_page()) {
        app_play(app, &(VisitRequest){VISIT_SERVER, .server = app->home});
    } else if (chosen == 0) {
        show_server(app, &app->home);
    } else if (chosen == 1) {
        app_open_app(app, NULL);
    }
}

static void online_in_app(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    Invite server;
    Name name = {0};
    const bool has_server = app_last_server(app, &server, &name);
    Tile tiles[] = {{"join", tr(language, "Join a game"),
                     tr(language, "Paste a friend's invite, or pick a game on this network."),
                     .accent = MINT},
                    {"server", verbatim("%s", name.text),
                     tr(language, "Where you last played online. Find a match, or watch one."),
                     .accent = MINT}};
    const int chosen = ui_tiles(ui, tiles, has_server ? 2 : 1, TILE_SMALL);
    draw_emblem(ui->canvas, EMBLEM_SEARCH, tiles[0].picture, MINT);
    draw_emblem(ui->canvas, EMBLEM_SERVER, tiles[1].picture, MINT);
    if (chosen == 0) {
        app_show(app, SCREEN_JOIN);
    } else if (chosen == 1) {
        show_server(app, &server);
    }
}

static void choices(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const Level level = app->settings.level;
    const Container panel = ui_panel(ui, "choices", tr(language, "Your matches"));
    const int step =
        ui_choice(ui, "level", tr(language, "Computer's level"), level_title(language, level));
    ui_help(ui, tr_msgid(language, character_of(level)->introduction));
    if (step != 0) {
        app->settings.level = level_after(level, step);
        app_apply_settings(app);
    }
    if (ui_row(ui, "rules", tr(language, "Rules"),
               rules_equal(app->rules, (Rules){0}) ? tr(language, "The usual")
                                                   : rules_text(language, app->rules))) {
        app_show(app, SCREEN_RULES);
    }
    ui_help(ui, tr(language, "The points to win, the ball's speed and the paddles' sizes."));
    ui_end_panel(ui, panel);
}

static void more_run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Container page = ui_page(ui, tr(ui->language, "More ways to play"));
    on_this_machine(app);
    if (system_is_page()) {
        online_in_page(app);
    } else {
        online_in_app(app);
    }
    choices(app);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

const Screen MORE_SCREEN = {.run = more_run};
