/* The first screen: playing now, inviting a friend, and the way to everything else. */
#include "client/platform/system.h"
#include "client/screens/menus/emblem.h"
#include "client/screens/menus/masthead.h"
#include "client/screens/menus/senses.h"
#include "client/screens/screens.h"
#include "client/screens/ui/tiles.h"

typedef struct MenuState {
    Micros opened_us;
} MenuState;

/* A page cannot host, so it opens its room on the server that it came from. */
static void invite_a_friend(App *app) {
    if (system_is_page()) {
        app_play(app, &(VisitRequest){VISIT_SERVER, .server = app->home, .mode = JOIN_CREATE,
                                      .rules = app->rules});
    } else {
        app_play(app, &(VisitRequest){VISIT_HOST, .rules = app->rules});
    }
}

static void first_choices(App *app) {
    Ui *ui = &app->ui;
    const Level level = app->settings.level;
    Tile tiles[] = {{"play", tr(ui->language, "Play the computer"),
                     tr_msgid(ui->language, character_of(level)->introduction), .accent = MINT},
                    {"invite", tr(ui->language, "Invite a friend"),
                     tr(ui->language, "Get a link to send. They need nothing but a browser."),
                     .accent = CORAL}};
    const int chosen = ui_tiles(ui, tiles, SDL_arraysize(tiles), TILE_LARGE);
    draw_face_emblem(ui->canvas, level, tiles[0].picture);
    draw_emblem(ui->canvas, EMBLEM_RALLY, tiles[1].picture, CORAL);
    if (chosen == 0) {
        app_play(app, &(VisitRequest){VISIT_ALONE, .rules = app->rules});
    } else if (chosen == 1) {
        invite_a_friend(app);
    }
}

static void screen_button(App *app, ScreenId screen, const char *id, Text label, Text help) {
    if (ui_button(&app->ui, id, label)) {
        app_show(app, screen);
    }
    ui_help(&app->ui, help);
}

static void other_choices(App *app) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    ui->layout.justified = true;
    if (system_is_page()) {
        if (ui_button(ui, "quick-match", tr(language, "Quick match"))) {
            app_play(app, &(VisitRequest){VISIT_SERVER, .server = app->home});
        }
        ui_help(ui, tr(language, "Play whoever comes next, and the computer until then."));
    } else {
        screen_button(app, SCREEN_JOIN, "join", tr(language, "Join a game"),
                      tr(language, "Paste a friend's invite, or pick a game on this network."));
    }
    screen_button(app, SCREEN_MORE, "more", tr(language, "More ways to play"),
                  tr(language, "Two players, Endless rally, the computer's level and the rules."));
    screen_button(app, SCREEN_RECORDS, "records", tr(language, "Records"),
                  tr(language, "Your rating, your bests, and your wins and losses."));
    screen_button(app, SCREEN_REPLAYS, "replays", tr(language, "Replays"),
                  tr(language, "Every finished match is kept."));
    screen_button(app, SCREEN_SETTINGS, "settings", tr(language, "Settings"),
                  tr(language, "Your name, language, keys, sound and text size."));
    app->quit |= !system_is_page() && ui_button(ui, "quit", tr(language, "Quit"));
}

static void menu_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const MenuState *menu = state;
    const Container page = ui_page(ui, NO_TEXT);
    const float unfinished =
        app->settings.reduced_motion ? 0 : afterglow(menu->opened_us, ui->now, 0.6F);
    ear_switch(app);
    Box rival = draw_masthead(ui);
    first_choices(app);
    ui->first_focus = nodes_find_id(ui->nodes, "play")->key;
    if (rival.w == 0) {
        rival = layout_block(&ui->layout, ROW_HEIGHT + GAP);
        ui_gap(ui, GAP);
    }
    if (rival_button(ui, rival, &app->records.records, unfinished)) {
        app_show(app, SCREEN_RIVALS);
    }
    other_choices(app);
    if (ui_end_page(ui, page)) {
        ui_set_focus(ui, ui->control->id);
    }
}

static void menu_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    *(MenuState *)state = (MenuState){.opened_us = app->pacer.frame_us};
}

const Screen MENU_SCREEN = {sizeof(MenuState), .open = menu_open, .run = menu_run};
