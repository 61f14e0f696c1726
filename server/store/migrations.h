/* Brings a state that an earlier release wrote up to STATE_FORMAT. */
#pragma once

#include <sqlite3.h>

/* Copies the file at `path`, such as state.db, to a name such as state.format-1.db. Then it begins
 * a transaction, and migrates within it. The caller commits once it has read the result, so a kill
 * or a fault at any moment leaves the old format whole. Returns SQLite's result code. */
int migrations_begin(sqlite3 *connection, const char *path, int format);
