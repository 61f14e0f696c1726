/* A private room's table. It lies over the match, whose visit it reads. */
#include "client/screens/court/rules_text.h"
#include "client/screens/match/table_state.h"
#include "client/screens/screens.h"
#include "client/screens/ui/table.h"

/* From this width on, there is room for space between the numbers. */
enum { ROOMY_WIDTH = 860, FOOT_MARGIN = 6 };

/* A browser keeps its player under the page's address. A quick tunnel has a new address each time,
 * so those who come through one are strangers on the next evening. */
static bool is_through_quick_tunnel(const Visit *visit) {
    static const char ENDING[] = ".trycloudflare.com";
    const char *host = visit->request.server.host;
    const size_t length = SDL_strlen(host);
    return tunnel_is_running(visit->invitation.tunnel) ||
           (length >= sizeof ENDING &&
            SDL_strcasecmp(host + length - (sizeof ENDING - 1), ENDING) == 0);
}

static Text life_text(const Language *language, const Visit *visit) {
    if (!visit->render.room.table_lasts) {
        return tr(language, "This table covers one evening, because it is not being kept on a "
                            "disk. Save it before you leave.");
    }
    if (is_through_quick_tunnel(visit)) {
        return tr(language, "This table covers one evening, because the link will be different "
                            "next time. Save it before you leave.");
    }
    return NO_TEXT;
}

static Text name_text(const Language *language, const TableRow *row, bool own) {
    if (own) {
        return tr(language, "%s (you)", row->name.text);
    }
    return row->bot ? tr(language, "%s (bot)", row->name.text) : verbatim("%s", row->name.text);
}

static void choose_row(TableState *table, PersonId person) {
    if (table->step == TABLE_LIST) {
        table->chosen[0] = person;
        table->step = TABLE_ROW_CARD;
    } else if (person != table->chosen[0]) {
        table->chosen[1] = person;
        table->step = TABLE_CONFIRM_MERGE;
    }
}

static void list_row(App *app, TableState *table, const Table *grid) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const TableRow *row = &table->rows[grid->rows.index];
    const bool own = row->person == app->visit.render.room.own_person;
    const Text cells[] = {text_number(language, grid->rows.index + 1),
                          name_text(language, row, own),
                          verbatim("%d", row->rating),
                          text_number(language, row->wins),
                          text_number(language, row->losses),
                          text_number(language, row->cups),
                          table_played_text(language, row)};
    Color color = own ? MINT : INK;
    if (table->step == TABLE_CHOOSING_SECOND && row->person == table->chosen[0]) {
        color = GOLD;
    }
    const Text id = verbatim("row.%llu", (unsigned long long)row->person);
    if (ui_table_row(ui, grid, id.chars, cells, color, 0)) {
        choose_row(table, row->person);
    }
}

/* As many eights as the number has characters, which is as wide as any number up to it. */
static Text widest_up_to(const Language *language, int most) {
    Text text = text_number(language, most);
    for (char *at = text.chars; *at != '\0'; at++) {
        if (SDL_isdigit((unsigned char)*at)) {
            *at = '8';
        }
    }
    return text;
}

static void list(App *app, TableState *table) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    int most_matches = 0;
    int most_cups = 0;
    for (const TableRow *row = table->rows; row < table->rows + table->count; row++) {
        most_matches = SDL_max(most_matches, SDL_max(row->wins, row->losses));
        most_cups = SDL_max(most_cups, row->cups);
    }
    const int least = ui->layout.column.w >= ROOMY_WIDTH ? 10000 : 0;
    const Text places = widest_up_to(language, table->count);
    const Text matches = widest_up_to(language, SDL_max(most_matches, least));
    const Text cups = widest_up_to(language, SDL_max(most_cups, least));
    const Text date =
        text_date(language, &(struct tm){.tm_mday = 28, .tm_mon = 10, .tm_year = 188});
    const Text dates = verbatim("%s8", date.chars); /* with room for a longer month */
    const TableColumn columns[] = {
        /* TRANSLATORS: these head the table's columns, so keep them short. This is the place. */
        {"place", tr_in(language, "column", "No."), places.chars},
        {"name", tr(language, "Name"), NULL},
        {"rating", tr(language, "Rating"), least > 0 ? "88888" : "8888"},
        {"wins", tr(language, "Won"), matches.chars},
        {"losses", tr(language, "Lost"), matches.chars},
        /* TRANSLATORS: a column: how many tournaments each person has won. */
        {"cups", tr(language, "Cups"), cups.chars},
        {"played", tr(language, "Last played"), dates.chars}};
    const Container panel = ui_panel(ui, "list", NO_TEXT);
    Table grid = ui_table(ui, "table", tr_in(language, "league", "Table"), columns,
                          SDL_arraysize(columns), table->count, TAKES_FOCUS);
    while (ui_next_row(ui, &grid.rows)) {
        list_row(app, table, &grid);
    }
    ui_end_table(ui);
    ui_end_panel(ui, panel);
}

static void buttons(App *app, TableState *table, const TableRow *own) {
    Ui *ui = &app->ui;
    if (ui_button(ui, "save", tr(ui->language, "Save as CSV"))) {
        table_save(app, table);
    }
    if (own != NULL && ui_button(ui, "my-row", tr(ui->language, "My row"))) {
        choose_row(table, own->person);
    }
    /* TRANSLATORS: empties the table, so that everyone starts again. */
    const Text new_season = tr(ui->language, "New season");
    if (app->visit.render.room.may[MAY_EDIT_TABLE] && ui_button(ui, "new-season", new_season)) {
        table->step = TABLE_CONFIRM_NEW_SEASON;
    }
}

static void contents(App *app, TableState *table, const TableRow *own) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    if (table->step == TABLE_CHOOSING_SECOND) {
        ui_paragraph(ui, ROLE_STATUS, "merging", (TextStyle){SIZE_NOTE, .color = GOLD},
                     tr(language, "Choose the other row that belongs to %s.",
                        table_find_row(table, table->chosen[0])->name.text));
    } else {
        ui_text(ui, "life", SIZE_NOTE, GOLD, life_text(language, &app->visit));
    }
    if (table->count == 0) {
        ui_text(ui, "none", SIZE_BODY, MUTED,
                table->revision == 0
                    ? tr(language, "The table is on its way.")
                    : tr(language, "Every match between two people in this room counts here."));
        return;
    }
    if (table->step == TABLE_LIST) {
        buttons(app, table, own);
    }
    ui_gap(ui, GAP);
    list(app, table);
}

/* The player's own row stays under the page, however far that scrolls. Returns its height. */
static float own_row_foot(Ui *ui, Box area, int place, const TableRow *own) {
    const Language *language = ui->language;
    /* TRANSLATORS: the player's place in the table. */
    const Text text =
        text_listed(tr(language, "You are No. %d", place), table_figures_text(language, own));
    const Label label = label_within(ui, (TextStyle){SIZE_NOTE, MINT, .align = ALIGN_CENTRE}, text,
                                     area.w, ui->bounds.h / 3);
    ui_label(ui, ROLE_TEXT, "own-row", &label,
             (Box){area.x, area.y + FOOT_MARGIN, area.w, label.size.y});
    return label.size.y + 2 * FOOT_MARGIN;
}

static void page(App *app, TableState *table) {
    Ui *ui = &app->ui;
    const TableRow *own = table_find_row(table, app->visit.render.room.own_person);
    const Box whole = ui->bounds;
    const int foot = layout_measurement(&ui->layout);
    ui->bounds.h -= ui->layout.measurements[foot];
    /* TRANSLATORS: a room's ranking of its players, as in a sports league. */
    const Container container = ui_page(ui, tr_in(ui->language, "league", "Table"));
    contents(app, table, own);
    const bool back = ui_end_page(ui, container);
    const Box below = {container.box.x, ui->bounds.y + ui->bounds.h, container.box.w, 0};
    ui->bounds = whole;
    layout_measured(&ui->layout, foot,
                    own != NULL ? own_row_foot(ui, below, (int)(own - table->rows) + 1, own) : 0);
    if (back && table->step == TABLE_CHOOSING_SECOND) {
        table->step = TABLE_LIST;
    } else if (back) {
        navigation_pop(&app->navigation);
    }
}

static void table_run(App *app, void *state) {
    TableState *table = state;
    const TableStep before = table->step;
    if (table->step == TABLE_LIST || table->step == TABLE_CHOOSING_SECOND) {
        page(app, table);
    } else {
        table_card(app, table);
    }
    /* The next press must meet the card that this one has led to. */
    app->ui.layout.changed |= table->step != before;
}

static bool has_lost_its_rows(const TableState *table) {
    if (table->step == TABLE_LIST || table->step == TABLE_CONFIRM_NEW_SEASON) {
        return false;
    }
    return table_find_row(table, table->chosen[0]) == NULL ||
           (table->step == TABLE_CONFIRM_MERGE && table_find_row(table, table->chosen[1]) == NULL);
}

/* While a link is redialled, the rows from before stay on the screen. */
static void table_step(App *app, void *state, Micros now) {
    (void)now;
    TableState *table = state;
    const uint32_t revision = app->visit.render.room.table_revision;
    if (revision == table->revision || app->visit.connection == NULL) {
        return;
    }
    const int count = session_table(connection_session(app->visit.connection), table->rows);
    if (count >= 0) {
        table->revision = revision;
        table->count = count;
        table->step = has_lost_its_rows(table) ? TABLE_LIST : table->step;
    }
}

static void table_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    table_step(app, state, 0);
}

const Screen TABLE_SCREEN = {sizeof(TableState), .open = table_open, .step = table_step,
                             .run = table_run};
