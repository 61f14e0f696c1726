#include "shared/protocol/table_row.h"

#include "shared/protocol/fields.h"

#include <stdlib.h>

void table_row_fields(Bits *bits, void *value) {
    TableRow *row = value;
    bits_bytes(bits, &row->person, sizeof row->person);
    row->rating = bits_range(bits, row->rating, 0, TABLE_RATING_LIMIT);
    row->wins = bits_small(bits, row->wins, TABLE_COUNT_LIMIT);
    row->losses = bits_small(bits, row->losses, TABLE_COUNT_LIMIT);
    row->cups = bits_small(bits, row->cups, TABLE_COUNT_LIMIT);
    row->played_at_s = (uint32_t)bits_counter(bits, row->played_at_s, 32);
    name_fields(bits, &row->name);
    row->bot = bits_flag(bits, row->bot);
}

/* The person's id settles a full tie, so that every screen has the same order. */
static int compare_rows(const void *left, const void *right) {
    const TableRow *a = left;
    const TableRow *b = right;
    if (a->rating != b->rating) {
        return b->rating - a->rating;
    }
    if (a->wins != b->wins) {
        return b->wins - a->wins;
    }
    if (a->losses != b->losses) {
        return a->losses - b->losses;
    }
    return (a->person > b->person) - (a->person < b->person);
}

int table_rows_rank(TableRow *rows, int slot_count) {
    int count = 0;
    for (int slot = 0; slot < slot_count; slot++) {
        if (rows[slot].person != 0) {
            rows[count++] = rows[slot];
        }
    }
    if (count > 1) {
        qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    }
    return count;
}
