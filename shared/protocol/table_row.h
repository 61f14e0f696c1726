/* One person's line in a private room's table. */
#pragma once

#include "shared/protocol/bits.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"

enum {
    TABLE_ROW_LIMIT = 500,
    TABLE_FIRST_RATING = 1000,
    TABLE_RATING_LIMIT = 9999,
    TABLE_COUNT_LIMIT = 999999, /* of wins, losses or cups */
};

/* A row of DOCUMENT_TABLE. */
typedef struct TableRow {
    PersonId person; /* 0 in an empty slot */
    int rating, wins, losses, cups;
    uint32_t played_at_s; /* Unix time; 0 if the server has no calendar */
    Name name;
    bool bot;
} TableRow;

/* Its RowFields. */
void table_row_fields(Bits *bits, void *value);

/* Moves the rows that are not empty to the front, best first, and returns how many they are. */
int table_rows_rank(TableRow *rows, int slot_count);
