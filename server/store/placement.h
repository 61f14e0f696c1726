/* Notices when a database's files are deleted, moved or replaced while they are open. SQLite goes
 * on writing to such files without an error, and the next start would find none of it. */
#pragma once

#include "server/store/database.h"

#include <sys/types.h>

typedef struct FileId {
    dev_t device;
    ino_t inode; /* 0 if there is no such file */
} FileId;

/* Which files were at the path when the database was opened. */
typedef struct Placement {
    FileId database, log;
} Placement;

Placement placement_of(const char *path);
bool placement_holds(const Placement *placement, const char *path);

/* Writes the open database to its path again, and swaps `*database` for the one there. The folder
 * must exist. A file that someone else has put at the path is left alone, and is an error. */
DatabaseError placement_restore(Placement *placement, Database **database,
                                const DatabaseOptions *options, Micros now);
