/* The list of saved matches. */
#include "client/screens/app.h"
#include "client/screens/scoreboard.h"

#include <time.h>

enum { ROWS = 9 };

void replays_open(App *app) {
    FileProblem problem = {"There is no home folder to keep replays in."};
    replay_list_close(app->replays);
    app->replays = app->replay_folder[0] ? replay_list_open(app->replay_folder, &problem) : NULL;
    app->first_replay = 0;
    app->replay_focus = 0;
    if (app->replays == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
    }
    app_go(app, app->replays != NULL ? replays_screen : menu_screen);
}

static bool replay_row(Ui *ui, Box box, const ReplayRow *row) {
    if (row->problem != NULL) {
        return ui_row(ui, box, row->file_name, row->problem);
    }
    const ReplayInfo *info = &row->info;
    const time_t ended = (time_t)info->ended_s;
    const int seconds = (int)(info->length_us / SECOND);
    char date[32] = "";
    struct tm local;
    if (localtime_r(&ended, &local) != NULL) {
        strftime(date, sizeof date, "%d %b %Y, %H:%M", &local);
    }
    const bool chosen = ui_row(
        ui, box, "", notice(MUTED, "%d min %02d s · %s", seconds / 60, seconds % 60, date).text);
    const SDL_FPoint centre = {box.x + 350, box.y + box.h / 2};
    draw_text(&ui->pen, centre.x, centre.y, (TextStyle){SIZE_ITEM, MUTED, .align = ALIGN_CENTRE},
              "–");
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        const Color color = score_winner(info->score) == side ? INK : MUTED;
        draw_textf(&ui->pen, centre.x + 16 * side_sign(side), centre.y,
                   (TextStyle){SIZE_ITEM, side_color(side), align, .tabular = true}, "%d",
                   info->score.points[side]);
        draw_text(&ui->pen, centre.x + 74 * side_sign(side), centre.y,
                  (TextStyle){SIZE_BODY, color, align, .fit = 250},
                  seat_title(&info->names[side], info->levels[side]).text);
    }
    return chosen;
}

static void watch(App *app, const char *path) {
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    if (replay == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
    } else {
        viewer_open(app, replay);
    }
}

void replays_screen(App *app) {
    Ui *ui = &app->ui;
    const Box list = {MARGIN, 132, CANVAS_WIDTH - 2 * MARGIN, ROWS * ROW_HEIGHT};
    const size_t count = replay_list_count(app->replays);
    if (ui_page(ui, "Replays")) {
        app_go(app, menu_screen);
    }
    draw_panel(ui->canvas, list, CORNER, 0, PANEL);
    draw_text(&ui->pen, list.x + list.w, 676,
              (TextStyle){SIZE_LABEL, MUTED, ALIGN_RIGHT, .fit = 860}, app->replay_folder);
    ui_scroll(ui, list, &app->first_replay, count, ROWS);
    for (size_t i = 0; i < ROWS && app->first_replay + i < count; i++) {
        const ReplayRow *row = replay_list_row(app->replays, app->first_replay + i);
        if (replay_row(ui, (Box){list.x, list.y + (float)i * ROW_HEIGHT, list.w, ROW_HEIGHT},
                       row)) {
            watch(app, row->path);
        }
    }
    if (count == 0) {
        draw_text(&ui->pen, CENTRE_X, list.y + list.h / 2,
                  (TextStyle){SIZE_BODY, MUTED, .align = ALIGN_CENTRE},
                  "Finish a match, and it will be here to watch again.");
    }
    app->replay_focus = ui->focus;
}
