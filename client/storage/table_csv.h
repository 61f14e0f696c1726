/* A room's table as a file for spreadsheets: CSV as in RFC 4180, in UTF-8. */
#pragma once

#include "shared/protocol/table_row.h"

/* The rows are in the order of their places. False, with errno set, if it cannot be written. */
bool table_csv_save(const char *path, const TableRow *rows, int count);
