/* The list of saved matches, from which each can be watched, shared or deleted. */
#include "client/platform/system.h"
#include "client/screens/court/pairing.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/screens.h"
#include "client/screens/ui/table.h"
#include "client/storage/replay_list.h"

#include <errno.h>
#include <string.h>
#include <time.h>

/* A list that is narrower than this has each match's date under its score, and not beside it. */
enum { WIDE_LIST = 860, DATE_WIDTH = 340, DATE_HEIGHT = 22 };

typedef struct ReplaysState {
    ReplayList *list;
    const ReplayRow *opened; /* the row whose card is showing; NULL for the list */
    bool confirming;         /* that it is to be deleted */
} ReplaysState;

static Text date_of(const Language *language, const ReplayInfo *info) {
    const time_t ended = (time_t)info->ended_s;
    struct tm local;
    return localtime_r(&ended, &local) != NULL ? text_date_and_time(language, &local) : NO_TEXT;
}

static Text describe(const Language *language, const ReplayInfo *info) {
    const int seconds = (int)(info->length_us / SECOND);
    return text_listed(date_of(language, info),
                       tr(language, "%d min %02d s", seconds / 60, seconds % 60));
}

static Pairing pairing_in(const ReplayInfo *info) {
    return (Pairing){{&info->names[SIDE_LEFT], &info->names[SIDE_RIGHT]},
                     {info->levels[SIDE_LEFT], info->levels[SIDE_RIGHT]},
                     info->score,
                     rules_are_endless(info->rules)};
}

static void draw_match(Ui *ui, Box box, const ReplayRow *row, bool wide) {
    const Pairing pairing = pairing_in(&row->info);
    const bool readable = row->fault == FILE_FINE;
    Text detail = verbatim("%s", row->file_name);
    if (readable) {
        detail = wide ? describe(ui->language, &row->info) : date_of(ui->language, &row->info);
    }
    ui->control->value = nodes_keep(ui->nodes, detail.chars);
    Box line = wide ? box : box_inset(box, 0, 6);
    const Box first =
        wide ? box_cut_left(&line, box.w - DATE_WIDTH) : box_cut_top(&line, line.h - DATE_HEIGHT);
    if (readable) {
        draw_pairing(ui, first, &pairing);
    } else {
        ui_caption_line(ui, (TextStyle){SIZE_NOTE, MUTED, .align = ALIGN_CENTRE},
                        replay_fault_label(ui->language, row->fault), first);
    }
    ui_caption_line(ui,
                    (TextStyle){SIZE_LABEL + 1, MUTED, .align = wide ? ALIGN_RIGHT : ALIGN_CENTRE},
                    detail, line);
}

static bool dots_button(Ui *ui, const char *id, Box box, Color color) {
    ui_begin_control(ui, ROLE_BUTTON, TAKES_CLICKS, id, box, tr(ui->language, "More").chars);
    const SDL_FPoint centre = box_centre(box);
    for (int dot = -1; dot <= 1; dot++) {
        draw_disc(ui->canvas, (SDL_FPoint){centre.x + 10 * (float)dot, centre.y}, 2.5F, color);
    }
    ui_end_node(ui);
    return ui_chosen(ui);
}

/* True to watch it. The three dots at its end, Right and Delete open its card. A row's id is its
 * file's name, so the focus stays with that replay wherever it is in the list. */
static bool replay_row(Ui *ui, ReplaysState *replays, const ReplayRow *row, Box box) {
    const bool wide = box.w >= WIDE_LIST;
    const Box dots = box_cut_right(&box, ROW_HEIGHT);
    const Pairing pairing = pairing_in(&row->info);
    const Text text = row->fault == FILE_FINE ? pairing_text(ui->language, &pairing)
                                              : replay_fault_label(ui->language, row->fault);
    box.w += GAP;
    Box inside = ui_begin_row(ui, ROLE_BUTTON, row->file_name, box, text.chars);
    inside.w += wide ? 0 : ui_indent(ui) - 4;
    draw_match(ui, inside, row, wide);
    ui_end_node(ui);
    const bool focused = ui_focused(ui);
    const bool chosen = ui_chosen(ui);
    const bool deleting = focused && ui->press.key.sym == SDLK_DELETE && ui_take_any(ui);
    const bool nudged = ui_nudged(ui) > 0;
    const bool tapped =
        dots_button(ui, verbatim("%s/more", row->file_name).chars, dots, focused ? MINT : MUTED);
    if (tapped) {
        ui_set_focus(ui, row->file_name);
    }
    if (tapped || deleting || nudged) {
        replays->opened = row;
        replays->confirming = deleting;
    }
    return chosen;
}

static void watch(App *app, const char *path) {
    FileProblem problem;
    Replay *replay = replay_open(path, &problem);
    if (replay == NULL) {
        app_report_problem(app, &problem);
    } else {
        navigation_push(&app->navigation, &(Destination){SCREEN_VIEWER, .replay = replay});
    }
}

static void read_folder(App *app, ReplaysState *replays) {
    FileProblem problem;
    replay_list_close(replays->list);
    replays->list = NULL;
    if (app->replay_folder[0] == '\0') {
        app_toast(app, (Notice){ALARM, tr(app->ui.language,
                                          "There is no home folder to keep replays in.")});
    } else {
        replays->list = replay_list_open(app->replay_folder, &problem);
        if (replays->list == NULL) {
            app_report_problem(app, &problem);
        }
    }
    if (replays->list == NULL) {
        navigation_pop(&app->navigation);
    }
}

static Container begin_card(Ui *ui, const char *id, Text title, const ReplayRow *row) {
    const Container card = ui_card(ui, id, 560);
    const Pairing pairing = pairing_in(&row->info);
    ui_heading(ui, title);
    if (row->fault == FILE_FINE) {
        ui_pairing(ui, &pairing);
    }
    ui_text(ui, "detail", SIZE_NOTE, MUTED,
            row->fault == FILE_FINE ? describe(ui->language, &row->info)
                                    : verbatim("%s", row->file_name));
    return card;
}

static void delete_card(App *app, ReplaysState *replays) {
    Ui *ui = &app->ui;
    const ReplayRow *row = replays->opened;
    const Container card =
        begin_card(ui, "confirm-delete", tr(ui->language, "Delete this replay?"), row);
    const bool kept =
        ui_button(ui, "keep-it", tr(ui->language, "Keep it")) || ui_take(ui, ACTION_BACK);
    const bool deleted = ui_button(ui, "delete-it", tr(ui->language, "Delete it"));
    ui_end_card(ui, card);
    if (kept || deleted) {
        replays->opened = NULL;
    }
    if (deleted && remove(row->path) != 0 && errno != ENOENT) {
        /* TRANSLATORS: a file's name, and the system's reason. */
        app_toast(app, (Notice){ALARM, tr(ui->language, "Cannot delete %s: %s.", row->path,
                                          strerror(errno))});
    }
    if (deleted) {
        read_folder(app, replays);
    }
}

static void replay_card(App *app, ReplaysState *replays) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const ReplayRow *row = replays->opened;
    const Container card = begin_card(ui, "replay", tr(language, "Replay"), row);
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        replays->opened = NULL;
    }
    if (ui_button(ui, "export",
                  system_is_page() ? tr(language, "Download") : tr(language, "Show in folder")) &&
        !system_export_file(row->path)) {
        /* TRANSLATORS: a file's name, and the system's reason. */
        app_toast(app,
                  (Notice){ALARM, tr(language, "Cannot show %s: %s", row->path, SDL_GetError())});
    }
    replays->confirming = ui_button(ui, "delete", tr(ui->language, "Delete"));
    ui_end_card(ui, card);
}

static void replay_rows(App *app, ReplaysState *replays, int count) {
    Ui *ui = &app->ui;
    const Container panel = ui_panel(ui, "list", NO_TEXT);
    const float height =
        ui->layout.column.w >= WIDE_LIST ? ROW_HEIGHT : ROW_HEIGHT + DATE_HEIGHT - 6;
    for (Rows rows = ui_rows(ui, count, height); ui_next_row(ui, &rows);) {
        const ReplayRow *row = replay_list_row(replays->list, (size_t)rows.index);
        if (replay_row(ui, replays, row, rows.box)) {
            watch(app, row->path);
        }
    }
    ui_end_panel(ui, panel);
}

static void replay_page(App *app, ReplaysState *replays) {
    Ui *ui = &app->ui;
    const int count = (int)replay_list_count(replays->list);
    const Container page = ui_page(ui, tr(ui->language, "Replays"));
    if (count == 0) {
        ui_text(ui, "none", SIZE_BODY, MUTED,
                tr(ui->language, "Finish a match, and it will be here to watch again."));
    } else {
        replay_rows(app, replays, count);
        ui_gap(ui, GAP);
    }
    if (!system_is_page()) {
        ui_text(ui, "drop", SIZE_LABEL, MUTED,
                tr(ui->language, "To watch a friend's replay, drop it here."));
    } else if (ui_button(ui, "open-a-file", tr(ui->language, "Open a file"))) {
        system_pick_file(REPLAY_EXTENSION);
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void replays_run(App *app, void *state) {
    ReplaysState *replays = state;
    const ReplaysState before = *replays;
    if (replays->opened == NULL) {
        replay_page(app, replays);
    } else if (replays->confirming) {
        delete_card(app, replays);
    } else {
        replay_card(app, replays);
    }
    /* The next press must meet the card that this one has led to. */
    app->ui.layout.changed |=
        replays->opened != before.opened || replays->confirming != before.confirming;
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
