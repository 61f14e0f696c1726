/* The list of saved matches, from which each can be watched, shared or deleted. */
#include "client/platform/system.h"
#include "client/screens/court/characters.h"
#include "client/screens/screens.h"
#include "client/storage/replay_list.h"

#include <errno.h>
#include <string.h>
#include <time.h>

/* A list that is narrower than this leaves out each match's length and date. */
enum { DATED_WIDTH = 800 };

typedef struct ReplaysState {
    ReplayList *list;
    size_t first_shown;
    const ReplayRow *opened; /* the row whose card is showing; NULL for the list */
    bool confirming;         /* that it is to be deleted */
    UiPosition position;     /* in the list, while the card shows */
} ReplaysState;

static Notice describe(const ReplayInfo *info) {
    const time_t ended = (time_t)info->ended_s;
    const int seconds = (int)(info->length_us / SECOND);
    char date[32] = "";
    struct tm local;
    if (localtime_r(&ended, &local) != NULL) {
        strftime(date, sizeof date, "%d %b %Y, %H:%M", &local);
    }
    return notice(MUTED, "%d min %02d s · %s", seconds / 60, seconds % 60, date);
}

static void draw_pairing(Ui *ui, Box box, const ReplayInfo *info) {
    const SDL_FPoint centre = box_centre(box);
    const bool narrow = box.w < 500;
    if (rules_are_endless(info->rules)) {
        draw_text(&ui->pen, centre.x, centre.y, (TextStyle){SIZE_BODY, GOLD, .align = ALIGN_CENTRE},
                  "Endless rally");
        return;
    }
    draw_text(&ui->pen, centre.x, centre.y, (TextStyle){SIZE_ITEM, MUTED, .align = ALIGN_CENTRE},
              "–");
    const Side winner = score_winner(info->score);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        const Color color = winner == side ? INK : MUTED;
        const float from_centre = narrow ? 50 : 62;
        const bool bare_level = narrow && info->names[side].text[0] == '\0';
        draw_textf(&ui->pen, centre.x + 13 * side_sign(side), centre.y,
                   (TextStyle){SIZE_ITEM, side_color(side), align, .tabular = true}, "%d",
                   info->score.points[side]);
        draw_text(&ui->pen, centre.x + from_centre * side_sign(side), centre.y,
                  (TextStyle){narrow ? SIZE_NOTE : SIZE_BODY, color, align,
                              .fit = box.w / 2 - from_centre},
                  bare_level ? level_title(info->levels[side])
                             : seat_title(&info->names[side], info->levels[side]).text);
    }
}

static void open_card(Ui *ui, ReplaysState *replays, const ReplayRow *row, bool confirming) {
    replays->opened = row;
    replays->confirming = confirming;
    replays->position = ui->position;
}

/* True to watch it. The three dots at its end, Right and Delete open its card. */
static bool replay_row(Ui *ui, ReplaysState *replays, const ReplayRow *row) {
    Box box = layout_rest(&ui->layout);
    box.h = ROW_HEIGHT;
    const Box dots = box_cut_right(&box, ROW_HEIGHT);
    const bool tapped = ui_clicked(ui, dots);
    const bool chosen = ui_row(ui, "", "");
    const bool deleting = ui_focused(ui) && ui->press.key.sym == SDLK_DELETE && ui_take_any(ui);
    if (tapped || deleting || ui_nudged(ui) > 0) {
        open_card(ui, replays, row, deleting);
    }
    const float y = box_centre(box).y;
    for (int dot = -1; dot <= 1; dot++) {
        draw_disc(ui->canvas, (SDL_FPoint){box_centre(dots).x + 10 * (float)dot, y}, 2.5F,
                  ui_focused(ui) ? MINT : MUTED);
    }
    box = (Box){box.x + 22, box.y, box.w - 10, box.h};
    if (row->problem != NULL) {
        draw_textf(&ui->pen, box.x, y, (TextStyle){SIZE_NOTE, MUTED, .fit = box.w}, "%s: %s",
                   row->problem, row->file_name);
        return chosen;
    }
    if (box.w >= DATED_WIDTH) {
        const Box date = box_cut_right(&box, 340);
        draw_text(&ui->pen, date.x + date.w, y,
                  (TextStyle){SIZE_NOTE, MUTED, ALIGN_RIGHT, .fit = date.w},
                  describe(&row->info).text);
    }
    draw_pairing(ui, box, &row->info);
    return chosen;
}

static void watch(App *app, const char *path) {
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    if (replay == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
    } else {
        navigation_push(&app->navigation, &(Destination){SCREEN_VIEWER, .replay = replay});
    }
}

static void read_folder(App *app, ReplaysState *replays) {
    FileProblem problem = {"There is no home folder to keep replays in."};
    replay_list_close(replays->list);
    replays->list = app->replay_folder[0] ? replay_list_open(app->replay_folder, &problem) : NULL;
    if (replays->list == NULL) {
        app_toast(app, notice(ALARM, "%s", problem.text));
        navigation_pop(&app->navigation);
    }
}

static void close_card(Ui *ui, ReplaysState *replays) {
    replays->opened = NULL;
    ui_set_position(ui, replays->position);
}

static void delete_replay(App *app, ReplaysState *replays) {
    if (remove(replays->opened->path) != 0 && errno != ENOENT) {
        app_toast(app,
                  notice(ALARM, "Cannot delete %s: %s.", replays->opened->path, strerror(errno)));
    }
    close_card(&app->ui, replays);
    read_folder(app, replays);
}

static void replay_card(App *app, ReplaysState *replays) {
    Ui *ui = &app->ui;
    const ReplayRow *row = replays->opened;
    const Container card = ui_card(ui, 560);
    ui_heading(ui, replays->confirming ? "Delete this replay?" : "Replay");
    if (row->problem == NULL) {
        draw_pairing(ui, layout_block(&ui->layout, ROW_HEIGHT), &row->info);
    }
    ui_text(ui, SIZE_NOTE, MUTED,
            row->problem == NULL ? describe(&row->info).text : row->file_name);
    const bool confirming = replays->confirming;
    const bool back = ui_button(ui, confirming ? "Keep it" : "Back") || ui_take(ui, ACTION_BACK);
    if (!confirming && ui_button(ui, system_is_page() ? "Download" : "Show in folder") &&
        !system_export_file(row->path)) {
        app_toast(app, notice(ALARM, "Cannot show %s: %s", row->path, SDL_GetError()));
    }
    const bool deleted = ui_button(ui, confirming ? "Delete it" : "Delete");
    ui_end_card(ui, card);
    if (back) {
        close_card(ui, replays);
    } else if (deleted && confirming) {
        delete_replay(app, replays);
    } else if (deleted) {
        replays->confirming = true;
        ui_set_position(ui, (UiPosition){0});
    }
}

static void replay_page(App *app, ReplaysState *replays) {
    Ui *ui = &app->ui;
    const size_t count = replay_list_count(replays->list);
    const Container page = ui_page(ui, "Replays");
    Box list = layout_rest(&ui->layout);
    const float footer = system_is_page() ? ROW_HEIGHT + GAP : 40;
    const size_t fitting =
        (size_t)SDL_clamp((int)((list.h - footer) / ROW_HEIGHT), 1, WIDGET_LIMIT - 1);
    const size_t rows = SDL_min(fitting, count);
    list.h = (float)rows * ROW_HEIGHT;
    if (count == 0) {
        ui_text(ui, SIZE_BODY, MUTED, "Finish a match, and it will be here to watch again.");
    } else {
        draw_panel(ui->canvas, list, CORNER, 0, PANEL);
        ui_scroll(ui, list, &replays->first_shown, count, rows);
    }
    for (size_t i = 0; i < rows; i++) {
        const ReplayRow *row = replay_list_row(replays->list, replays->first_shown + i);
        if (replay_row(ui, replays, row)) {
            watch(app, row->path);
        }
    }
    const Box foot = layout_block(&ui->layout, system_is_page() ? GAP : footer);
    if (!system_is_page()) {
        draw_text(&ui->pen, foot.x, foot.y + 24, (TextStyle){SIZE_LABEL, MUTED, .fit = foot.w},
                  "To watch a friend's replay, drop it here.");
    } else if (ui_button(ui, "Open a file")) {
        system_pick_file(REPLAY_EXTENSION);
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
    if (replays->opened != NULL) {
        ui_set_position(ui, (UiPosition){0});
    }
}

static void replays_run(App *app, void *state) {
    ReplaysState *replays = state;
    (replays->opened != NULL ? replay_card : replay_page)(app, replays);
}

static void replays_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    read_folder(app, state);
}

static void replays_close(App *app, void *state) {
    (void)app;
    replay_list_close(((ReplaysState *)state)->list);
}

const Screen REPLAYS_SCREEN = {sizeof(ReplaysState), .open = replays_open, .run = replays_run,
                               .close = replays_close};
