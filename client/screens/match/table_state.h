/* The table screen's state, which table_screen.c and table_cards.c share. */
#pragma once

#include "client/screens/app.h"

typedef enum TableStep {
    TABLE_LIST,
    TABLE_ROW_CARD,
    TABLE_CHOOSING_SECOND, /* the list, from which the row to merge with is chosen */
    TABLE_CONFIRM_REMOVE,
    TABLE_CONFIRM_MERGE,
    TABLE_CONFIRM_NEW_SEASON,
} TableStep;

typedef struct TableState {
    uint32_t revision; /* the RoomView.table_revision of these rows; 0 until they have arrived */
    int count;
    TableRow rows[TABLE_ROW_LIMIT]; /* best first */
    TableStep step;
    PersonId chosen[2]; /* by person, since rows move as matches end */
} TableState;

/* NULL if that person has no row. */
const TableRow *table_find_row(const TableState *table, PersonId person);
/* Empty if it is not known. */
Text table_played_text(const Language *language, const TableRow *row);
/* Such as "Rating 1016 · 3 wins · 1 loss". */
Text table_figures_text(const Language *language, const TableRow *row);
/* Hands the table to the player as a CSV file, and says how that went. */
void table_save(App *app, const TableState *table);
/* For every step that is not a list. The rows that the step is about must be there. */
void table_card(App *app, TableState *table);
