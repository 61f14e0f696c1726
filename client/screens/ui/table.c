#include "client/screens/ui/table.h"

#include "client/screens/ui/rows.h"

#include <math.h>

enum {
    PLAIN_ROW_HEIGHT = 40,
    HEADER_HEIGHT = 32,
    LEAST_NAME_WIDTH = 56,
    MAIN_COLUMNS = 3,
    /* A mirrored list with no more rows than this has a node for each. More might not fit. */
    WHOLE_LIST_ROWS = 64,
    CELL_SIZE = SIZE_NOTE + 2
};

Rows ui_rows(Ui *ui, int count, float height) {
    const Box whole = layout_block(&ui->layout, height * (float)count);
    return (Rows){whole, count, -1, {whole.x, whole.y, whole.w, height}};
}

bool ui_next_row(const Ui *ui, Rows *rows) {
    /* One row either side of the view, for the focus to move to. */
    const float height = rows->box.h;
    const int first = (int)floorf((ui->view.y - rows->whole.y) / height) - 1;
    const int last = (int)ceilf((ui->view.y + ui->view.h - rows->whole.y) / height);
    int next = rows->index + 1;
    const bool whole = ui->mirrored && rows->count <= WHOLE_LIST_ROWS;
    if (!whole && next > 0 && next < rows->count) {
        next = next > last ? rows->count - 1 : SDL_min(SDL_max(next, first), rows->count - 1);
    }
    rows->index = next;
    rows->box.y = rows->whole.y + height * (float)next;
    return next < rows->count;
}

static float column_width(const Ui *ui, const TableColumn *column, float table_width) {
    const float title = fminf(label_width(ui, SIZE_LABEL, column->title), table_width / 3);
    return fmaxf(title, label_width(ui, CELL_SIZE, verbatim("%s", column->widest)));
}

static void place_columns(const Ui *ui, Table *table, Box line, int count) {
    float name_width = line.w;
    for (; table->column_count < count; table->column_count++) {
        const TableColumn *column = &table->columns[table->column_count];
        if (column->widest != NULL) {
            const float width = column_width(ui, column, line.w);
            /* The first few columns may squeeze the names, and later ones leave them a third. */
            const float least = table->column_count < MAIN_COLUMNS ? LEAST_NAME_WIDTH : line.w / 3;
            if (name_width - width - GAP < least) {
                break;
            }
            table->places[table->column_count].w = width;
            name_width -= width + GAP;
        }
    }
    for (int i = 0; i < table->column_count; i++) {
        const bool is_name = table->columns[i].widest == NULL;
        table->places[i] = box_cut_left(&line, is_name ? name_width : table->places[i].w);
    }
}

static void cell(Ui *ui, const Table *table, int column, Role role, TextStyle style, Text text,
                 Box box) {
    style.align = table->columns[column].widest != NULL ? ALIGN_RIGHT : ALIGN_LEFT;
    const Label label = label_line(ui, style, text, box.w);
    ui_label(ui, role, table->columns[column].id, &label, box);
}

static Box cell_box(const Table *table, int column, Box row) {
    return (Box){table->places[column].x, row.y, table->places[column].w, row.h};
}

Table ui_table(Ui *ui, const char *id, Text title, const TableColumn *columns, int column_count,
               int row_count, Takes takes) {
    SDL_assert_release(column_count <= TABLE_COLUMN_LIMIT);
    const Box header = layout_block(&ui->layout, HEADER_HEIGHT);
    Table table = {ui_rows(ui, row_count, takes == TAKES_NOTHING ? PLAIN_ROW_HEIGHT : ROW_HEIGHT),
                   columns, .takes = takes};
    place_columns(ui, &table, box_inset(header, ui_indent(ui), 0), column_count);
    const Box whole = {header.x, header.y, header.w, header.h + table.rows.whole.h};
    ui_begin_node(ui, ROLE_TABLE, id, whole, title.chars)->number = row_count;
    ui_begin_node(ui, ROLE_ROW, "headers", header, "");
    for (int i = 0; i < table.column_count; i++) {
        cell(ui, &table, i, ROLE_COLUMN_HEADER, (TextStyle){SIZE_LABEL, .color = MUTED},
             columns[i].title, cell_box(&table, i, header));
    }
    ui_end_node(ui);
    return table;
}

bool ui_table_row(Ui *ui, const Table *table, const char *id, const Text *cells, Color color,
                  float indent) {
    const Box row = table->rows.box;
    const bool choosable = table->takes != TAKES_NOTHING;
    if (choosable) {
        ui_begin_row(ui, ROLE_ROW, id, row, "");
    } else {
        ui_begin_node(ui, ROLE_ROW, id, row, "");
    }
    Node *node = &ui->nodes->nodes[ui->parent];
    node->number = table->rows.index + 1;
    for (int i = 0; i < table->column_count; i++) {
        Box box = cell_box(table, i, row);
        if (table->columns[i].widest == NULL) {
            node->text = nodes_keep(ui->nodes, cells[i].chars);
            box.x += indent;
            box.w -= indent;
        }
        cell(ui, table, i, ROLE_CELL, (TextStyle){CELL_SIZE, .color = color}, cells[i], box);
    }
    ui_end_node(ui);
    return choosable && ui_chosen(ui);
}

void ui_end_table(Ui *ui) {
    ui_end_node(ui);
}
