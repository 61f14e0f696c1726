/* The list of saved matches. */
#include "client/screens/court/scoreboard.h"
#include "client/screens/screens.h"
#include "client/storage/replay_list.h"

#include <time.h>

/* A list that is narrower than this leaves out each match's length and date. */
enum { DATED_WIDTH = 1000 };

typedef struct ReplaysState {
    ReplayList *list;
    size_t first_shown;
} ReplaysState;

static bool replay_row(Ui *ui, const ReplayRow *row) {
    if (row->problem != NULL) {
        return ui_row(ui, row->file_name, row->problem);
    }
    const ReplayInfo *info = &row->info;
    const time_t ended = (time_t)info->ended_s;
    const int seconds = (int)(info->length_us / SECOND);
    char date[32] = "";
    struct tm local;
    if (localtime_r(&ended, &local) != NULL) {
        strftime(date, sizeof date, "%d %b %Y, %H:%M", &local);
    }
    const Box box = layout_rest(&ui->layout);
    const bool dated = box.w >= DATED_WIDTH;
    const Notice detail = notice(MUTED, "%d min %02d s · %s", seconds / 60, seconds % 60, date);
    const bool chosen = ui_row(ui, "", dated ? detail.text : "");
    const float half = dated ? 350 : box.w / 2;
    const SDL_FPoint centre = {box.x + half, box.y + ROW_HEIGHT / 2.0F};
    draw_text(&ui->pen, centre.x, centre.y, (TextStyle){SIZE_ITEM, MUTED, .align = ALIGN_CENTRE},
              "–");
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        const Color color = score_winner(info->score) == side ? INK : MUTED;
        draw_textf(&ui->pen, centre.x + 16 * side_sign(side), centre.y,
                   (TextStyle){SIZE_ITEM, side_color(side), align, .tabular = true}, "%d",
                   info->score.points[side]);
        draw_text(&ui->pen, centre.x + 62 * side_sign(side), centre.y,
                  (TextStyle){SIZE_BODY, color, align, .fit = half - 84},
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
        navigation_push(&app->navigation, &(Route){SCREEN_VIEWER, .replay = replay});
    }
}

static void replays_run(App *app, void *state) {
    Ui *ui = &app->ui;
    ReplaysState *replays = state;
    const size_t count = replay_list_count(replays->list);
    const Container page = ui_page(ui, "Replays");
    Box list = layout_rest(&ui->layout);
    const size_t rows = (size_t)SDL_clamp((int)((list.h - 40) / ROW_HEIGHT), 1, WIDGET_LIMIT);
    list.h = (float)rows * ROW_HEIGHT;
    if (count == 0) {
        ui_text(ui, SIZE_BODY, MUTED, "Finish a match, and it will be here to watch again.");
    } else {
        draw_panel(ui->canvas, list, CORNER, 0, PANEL);
    }
    ui_scroll(ui, list, &replays->first_shown, count, rows);
    for (size_t i = 0; i < rows && replays->first_shown + i < count; i++) {
        const ReplayRow *row = replay_list_row(replays->list, replays->first_shown + i);
        if (replay_row(ui, row)) {
            watch(app, row->path);
        }
    }
    draw_text(&ui->pen, list.x + list.w, list.y + list.h + 24,
              (TextStyle){SIZE_LABEL, MUTED, ALIGN_RIGHT, .fit = list.w}, app->replay_folder);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void replays_open(App *app, void *state, const Route *route) {
    (void)route;
    ReplaysState *replays = state;
    FileProblem problem = {"There is no home folder to keep replays in."};
    replays->list = app->replay_folder[0] ? replay_list_open(app->replay_folder, &problem) : NULL;
    if (replays->list == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
        navigation_pop(&app->navigation);
    }
}

static void replays_close(App *app, void *state) {
    (void)app;
    replay_list_close(((ReplaysState *)state)->list);
}

const Screen REPLAYS_SCREEN = {sizeof(ReplaysState), .open = replays_open, .run = replays_run,
                               .close = replays_close};
