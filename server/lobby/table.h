/* A private room's table, while the room is in memory. parts.h has its functions. */
#pragma once

#include "server/lobby/saved.h"

/* All zero is an empty table. */
typedef struct Table {
    SavedTable saved;
    TableRow *rows; /* by slot, as in DOCUMENT_TABLE */
    int slot_count;
    bool lasts; /* beyond this run of the server */
} Table;
