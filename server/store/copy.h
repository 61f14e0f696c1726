/* Copying an open database to a file of its own: for a backup, and before a migration. */
#pragma once

#include <sqlite3.h>

/* Only a durable copy waits for the disk. */
typedef enum CopyKind { COPY_DURABLE, COPY_TEMPORARY } CopyKind;

/* Writes a copy that needs no side files and that only this user can read. It appears at `path`
 * only once it is whole, in place of any earlier file. Returns SQLite's result code. */
int copy_database(sqlite3 *source, const char *path, CopyKind kind);
