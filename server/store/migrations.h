/* Brings a state that an earlier release wrote up to STATE_FORMAT. */
#pragma once

#include <sqlite3.h>

/* Both return SQLite's result code. */

/* Copies the file at `path`, such as state.db, to a name such as state.format-1.db. */
int migrations_keep_copy(sqlite3 *connection, const char *path, int format);
/* Begins a transaction, and migrates within it. The caller commits once it has read the result, so
 * a kill or a fault at any moment leaves the old format whole. */
int migrations_begin(sqlite3 *connection, int format);
