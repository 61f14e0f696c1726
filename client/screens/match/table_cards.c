/* What can be done with a room's table: look at a row, remove or merge it, save, and start anew. */
#include "client/platform/system.h"
#include "client/screens/court/rules_text.h"
#include "client/screens/match/table_state.h"
#include "client/storage/file.h"
#include "client/storage/table_csv.h"

#include <errno.h>
#include <string.h>

const TableRow *table_find_row(const TableState *table, PersonId person) {
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        if (row->person == person) {
            return row;
        }
    }
    return NULL;
}

Text table_played_text(const Language *language, const TableRow *row) {
    const time_t played = (time_t)row->played_at_s;
    struct tm local;
    return played != 0 && localtime_r(&played, &local) != NULL ? text_date(language, &local)
                                                               : NO_TEXT;
}

Text table_figures_text(const Language *language, const TableRow *row) {
    Text text = text_listed(tr(language, "Rating %d", row->rating),
                            tr_plural(language, row->wins, "%d win", "%d wins", row->wins));
    text = text_listed(text, tr_plural(language, row->losses, "%d loss", "%d losses", row->losses));
    if (row->cups > 0) {
        /* TRANSLATORS: how many tournaments someone has won. */
        text = text_listed(text, tr_plural(language, row->cups, "%d cup", "%d cups", row->cups));
    }
    return text;
}

/* The name has the time in it, so that one season's file never replaces another's. */
static bool name_file(const App *app, char path[OS_PATH_SIZE]) {
    const time_t now = time(NULL);
    struct tm local;
    char name[64];
    strftime(name, sizeof name, "pong-table-%Y-%m-%d-%H%M%S.csv", localtime_r(&now, &local));
    if (system_is_page()) {
        return file_path(path, "/tmp/%s", name); /* in memory, and not in the browser's storage */
    }
    return file_path(path, "%s/tables/%s", app->data_folder, name);
}

void table_save(App *app, const TableState *table) {
    const Language *language = app->ui.language;
    char path[OS_PATH_SIZE];
    if (!system_is_page() && app->data_folder[0] == '\0') {
        app_toast(app, (Notice){ALARM, tr(language, "There is no home folder to save it in.")});
        return;
    }
    if (!name_file(app, path) || !table_csv_save(path, table->rows, table->count)) {
        /* TRANSLATORS: a file's name, and the system's reason. */
        app_toast(app, (Notice){ALARM, tr(language, "Cannot save %s: %s.", path, strerror(errno))});
        return;
    }
    /* On a desktop the notice says where the file is, even if its folder cannot be shown. */
    system_export_file(path);
    if (system_is_page()) {
        remove(path);
    } else {
        /* TRANSLATORS: a file's name. */
        app_toast(app, (Notice){MINT, tr(language, "Saved as %s", path)});
    }
}

static void row_card(App *app, TableState *table) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const RoomView *room = &app->visit.render.room;
    const TableRow *row = table_find_row(table, table->chosen[0]);
    const Text played = table_played_text(language, row);
    const Container card = ui_dialog(ui, "table-row", verbatim("%s", row->name.text),
                                     table_figures_text(language, row));
    if (!text_is_empty(&played)) {
        /* TRANSLATORS: a date. */
        ui_text(ui, "played", SIZE_NOTE, MUTED, tr(language, "Last played: %s", played.chars));
        ui_gap(ui, GAP);
    }
    if (ui_button(ui, "back", tr(language, "Back")) || ui_take(ui, ACTION_BACK)) {
        table->step = TABLE_LIST;
    }
    /* TRANSLATORS: joins two rows of the table that belong to the same person. */
    const Text merge = tr(language, "Merge rows");
    if (room->may[MAY_EDIT_TABLE] && table->count > 1 && ui_button(ui, "merge", merge)) {
        table->step = TABLE_CHOOSING_SECOND;
    }
    if ((room->may[MAY_EDIT_TABLE] || row->person == room->own_person) &&
        ui_button(ui, "remove", tr(language, "Remove row"))) {
        table->step = TABLE_CONFIRM_REMOVE;
    }
    ui_end_card(ui, card);
}

/* Enter and Esc both decline. */
static void answer_buttons(App *app, TableState *table, Text agree, RequestKind kind) {
    Ui *ui = &app->ui;
    if (ui_button(ui, "decline", tr(ui->language, "Cancel")) || ui_take(ui, ACTION_BACK)) {
        table->step = TABLE_LIST;
    }
    if (ui_button(ui, "agree", agree)) {
        visit_request(&app->visit, (Request){kind, .rows = {table->chosen[0], table->chosen[1]}});
        table->step = TABLE_LIST;
    }
}

static void remove_card(App *app, TableState *table) {
    const Language *language = app->ui.language;
    const TableRow *row = table_find_row(table, table->chosen[0]);
    const bool own = row->person == app->visit.render.room.own_person;
    const Text text =
        own ? tr(language, "Your results are erased. If you play here again, you start a new row.")
            : tr(language,
                 "The results of %s are erased. If they play again, they start a new row.",
                 row->name.text);
    const Container card =
        ui_dialog(&app->ui, "remove-row", tr(language, "Remove this row?"), text);
    answer_buttons(app, table, tr(language, "Remove row"),
                   own ? REQUEST_REMOVE_OWN_ROW : REQUEST_REMOVE_ROW);
    ui_end_card(&app->ui, card);
}

static void merge_card(App *app, TableState *table) {
    const Language *language = app->ui.language;
    const Container card =
        ui_dialog(&app->ui, "merge-rows", tr(language, "Merge these rows?"),
                  /* TRANSLATORS: two players' names. */
                  tr(language,
                     "The results of %s and %s are added up, in the row of whoever played last. "
                     "This cannot be undone.",
                     table_find_row(table, table->chosen[0])->name.text,
                     table_find_row(table, table->chosen[1])->name.text));
    answer_buttons(app, table, tr(language, "Merge rows"), REQUEST_MERGE_ROWS);
    ui_end_card(&app->ui, card);
}

static void new_season_card(App *app, TableState *table) {
    const Language *language = app->ui.language;
    const Container card = ui_dialog(
        &app->ui, "new-season-card", tr(language, "Start a new season?"),
        tr(language, "Every row is erased, and the link stays the same. To keep this season's "
                     "results, save them first."));
    answer_buttons(app, table, tr(language, "New season"), REQUEST_NEW_SEASON);
    if (ui_button(&app->ui, "save", tr(language, "Save as CSV"))) {
        table_save(app, table);
    }
    ui_end_card(&app->ui, card);
}

void table_card(App *app, TableState *table) {
    if (table->step == TABLE_ROW_CARD) {
        row_card(app, table);
    } else if (table->step == TABLE_CONFIRM_REMOVE) {
        remove_card(app, table);
    } else if (table->step == TABLE_CONFIRM_MERGE) {
        merge_card(app, table);
    } else {
        new_season_card(app, table);
    }
}
