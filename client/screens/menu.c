/* The first screen, and the offer of a seat that a crash left behind. */
#include "client/screens/app.h"
#include "client/screens/court.h"
#include "client/screens/scoreboard.h"

#include <math.h>

enum { MENU_WIDTH = 470, MENU_TOP = 236 };

static const char *level_blurb(Level level) {
    static const char *const BLURBS[LEVEL_COUNT] = {
        [LEVEL_CLASSIC] = "The arcade machine: it chases the ball and never plans.",
        [LEVEL_EASY] = "Slow to react, and easy to wrong-foot.",
        [LEVEL_NORMAL] = "A fair game for a casual player.",
        [LEVEL_HARD] = "Reads your shots, and aims where you are not.",
        [LEVEL_EXPERT] = "Learns your habits, and hides its own."};
    return BLURBS[level] != NULL ? BLURBS[level] : "Finds your level, and keeps the match close.";
}

static void draw_logo(Ui *ui) {
    const TextStyle style = {136, INK, .spacing = 8};
    const float y = 132;
    const float x = MARGIN + 16 + draw_text(&ui->pen, MARGIN + 16, y, style, "P").x + 62;
    draw_shape(ui->canvas, (Shape){x, y, 96, 96, .radius = 48, .outline = 11}, MINT);
    draw_ball(ui->canvas, (SDL_FPoint){x, y}, 1.9F, MINT, 1);
    draw_text(&ui->pen, x + 54, y, style, "NG");
}

/* A return off the right paddle and the floor. It flies in once, and then the menu is still. */
static void draw_scene(App *app) {
    const SDL_FPoint paddle = {1176, 452};
    const SDL_FPoint start = {1146, 440};
    const float zoom = 2.2F;
    const float unfinished =
        app->settings.reduced_motion ? 0 : afterglow(app->opened_us, app->ui.now, 0.6F);
    const float flown = 470 * (1 - unfinished * unfinished * unfinished);
    const SDL_FPoint heading = {-0.83F, -0.56F};
    Canvas *canvas = app->ui.canvas;
    draw_gauge(canvas, (SDL_FPoint){900, CENTRE_Y}, 2.7F, (int)(flown / 40),
               color_mix(NIGHT, MINT, 0.45F));
    for (float back = 0; back < flown;) {
        const SDL_FPoint at = {start.x + heading.x * (flown - back),
                               start.y + heading.y * (flown - back)};
        back += draw_trail_point(canvas, at, 8 * zoom, back / 520, CORAL);
    }
    draw_halo(canvas, SIDE_RIGHT, paddle, zoom, unfinished);
    draw_paddle(canvas, SIDE_RIGHT, paddle, zoom, unfinished);
    draw_ball(canvas, (SDL_FPoint){start.x + heading.x * flown, start.y + heading.y * flown}, zoom,
              CORAL, 1);
}

static bool item(App *app, const char *label, const char *blurb) {
    Ui *ui = &app->ui;
    const Box box = {MARGIN, MENU_TOP + (float)ui->count * ROW_HEIGHT, MENU_WIDTH, ROW_HEIGHT};
    const bool chosen = ui_row(ui, box, label, "");
    if (ui_focused(ui)) {
        draw_text(&ui->pen, MARGIN + 26, 660, (TextStyle){SIZE_NOTE, .color = MUTED}, blurb);
    }
    return chosen;
}

static void choose_level(App *app) {
    Ui *ui = &app->ui;
    const Level level = app->settings.level == LEVEL_UNSET ? LEVEL_ADAPTIVE : app->settings.level;
    const int levels = LEVEL_COUNT - LEVEL_CLASSIC;
    /* Left and right work from the row above too, where the focus starts. */
    int step = ui_nudged(ui);
    step += ui_choice(ui, (Box){MARGIN, MENU_TOP + ROW_HEIGHT, MENU_WIDTH, ROW_HEIGHT}, "Level",
                      level_title(level));
    if (ui_focused(ui)) {
        draw_text(&ui->pen, MARGIN + 26, 660, (TextStyle){SIZE_NOTE, .color = MUTED},
                  level_blurb(level));
    }
    if (step != 0) {
        app->settings.level =
            LEVEL_CLASSIC + (Level)(((int)level - LEVEL_CLASSIC + step + levels) % levels);
        app_apply_settings(app);
    }
}

void menu_screen(App *app) {
    Ui *ui = &app->ui;
    app->came_from = menu_screen;
    draw_logo(ui);
    draw_scene(app);
    if (item(app, "Play the computer", level_blurb(app->settings.level))) {
        match_begin(app, &(VisitRequest){.kind = VISIT_ALONE});
    }
    const bool on_controller = app->controls.device == DEVICE_CONTROLLER;
    if (ui_focused(ui)) {
        ui_chip(ui, MARGIN + MENU_WIDTH - 16, MENU_TOP + ROW_HEIGHT / 2.0F, ALIGN_RIGHT, MINT,
                on_controller ? "A" : "ENTER");
    }
    choose_level(app);
    if (item(app, "Host a friend",
             "Copies an invite to send. Play the computer until they come.")) {
        match_begin(app, &(VisitRequest){.kind = VISIT_HOST});
    }
    if (item(app, "Join a game",
             "Paste an invite, dial a server, or pick a game on this network.")) {
        app_go(app, join_screen);
    }
    if (item(app, "Replays", "Every finished match is kept.")) {
        replays_open(app);
    }
    if (item(app, "Settings", "Your name, keys, sound and window.")) {
        app_go(app, settings_screen);
    }
    app->quit |= item(app, "Quit", "");
    if (ui_take(ui, ACTION_BACK)) {
        ui->focus = ui->count - 1;
    }
    app->menu_focus = ui->focus;
}

void held_seat_screen(App *app) {
    Ui *ui = &app->ui;
    char address[ADDRESS_SIZE];
    invite_format_address(&app->retry.server, address);
    Box row = ui_dialog(ui, "Your seat is waiting",
                        notice(INK,
                               "The game closed in the middle of a match on %s. Your seat and "
                               "score are held for up to a minute.",
                               address)
                            .text);
    if (ui_next_button(ui, &row, "Take it back")) {
        match_begin(app, &app->retry);
    } else if (ui_next_button(ui, &row, "Give it up") || ui_take(ui, ACTION_BACK)) {
        held_seat_forget(&app->outputs.note);
        app_go(app, menu_screen);
    }
}
