/* Lists and tables of any length. They scroll with their page or card, and only the rows near the
 * view are laid out:
 *
 *     for (Rows rows = ui_rows(ui, count, ROW_HEIGHT); ui_next_row(ui, &rows);) {
 *         ... rows.index, rows.box ...
 *     }
 */
#pragma once

#include "client/screens/ui/label.h"

typedef struct Rows {
    Box whole;
    int count;
    int index; /* of the present row */
    Box box;   /* of the present row */
} Rows;

/* Takes the next block of the layout, for `count` rows of that height. */
Rows ui_rows(Ui *ui, int count, float height);
/* The first and the last row always come, so that the focus can wrap round to them. */
bool ui_next_row(const Ui *ui, Rows *rows);

enum { TABLE_COLUMN_LIMIT = 8 };

typedef struct TableColumn {
    const char *id;
    Text title;
    /* As wide as any cell, such as "9999", for a column of numbers. NULL for the one column of
     * names, which takes the width that is left. */
    const char *widest;
} TableColumn;

typedef struct Table {
    Rows rows;
    const TableColumn *columns;
    int column_count;               /* that fit; a narrow table leaves out its last ones */
    Box places[TABLE_COLUMN_LIMIT]; /* only x and w */
    Takes takes;
} Table;

/* Adds the column headers. With TAKES_FOCUS, its rows can be chosen. The columns must outlast it.
 */
Table ui_table(Ui *ui, const char *id, Text title, const TableColumn *columns, int column_count,
               int row_count, Takes takes);
/* For each ui_next_row(ui, &table.rows), with a cell for each column. The name is indented by
 * `indent`, to leave room for a picture. True if the row is chosen. */
bool ui_table_row(Ui *ui, const Table *table, const char *id, const Text *cells, Color color,
                  float indent);
void ui_end_table(Ui *ui);
