/* The state's SQLite file. Every call may wait for the disk, and one thread at a time may make
 * them.
 *
 * Stored times are on the state's own clock, which counts only while a server runs on it. Setting
 * the machine's clock therefore ends no invite. Times in microseconds that pass through this header
 * are on the caller's monotonic clock. */
#pragma once

#include "server/store/changes.h"

#define INVITE_LIFE_US (30 * DAY)
#define CLUB_LIFE_US (400 * DAY)

/* Of the rows in all the tables of one creator's rooms, and of everyone's: under 150 MB in all. */
enum { CREATOR_ROW_LIMIT = 25000, SERVER_ROW_LIMIT = 1000000 };

enum { IDENTITY_SEED_SIZE = 32 };

typedef enum DatabaseFault {
    DATABASE_OK,
    DATABASE_UNAVAILABLE, /* not permitted, a full or failing disk, or no memory */
    DATABASE_DAMAGED,     /* or another program's */
    DATABASE_NEWER,       /* written by a later release */
    DATABASE_GONE,        /* deleted, moved or replaced while it was open */
} DatabaseFault;

typedef struct DatabaseError {
    DatabaseFault fault;
    const char *cause; /* SQLite's words, which are constant */
} DatabaseError;

typedef struct DatabaseOptions {
    const char *path; /* NULL keeps it in memory */
    int invite_limit;
} DatabaseOptions;

/* What an earlier run left. */
typedef struct StoredState {
    uint8_t identity_seed[IDENTITY_SEED_SIZE];
    Changes contents; /* the rooms, bans and revoked tickets; free them with changes_clear */
} StoredState;

typedef struct Database Database;

/* Checks, migrates and reads the file. If it is new, the seed already in `state` is stored. On
 * failure it returns NULL, and leaves a file that is damaged or newer as it was. */
Database *database_open(const DatabaseOptions *options, Micros now, StoredState *state,
                        DatabaseError *error);
void database_close(Database *database);
/* Closes it without touching its files, whose names may belong to another database by now. */
void database_abandon(Database *database);

/* Both write one whole file, as copy.h says. The second makes a temporary copy of a file that a
 * server may have open. */
DatabaseError database_copy(Database *database, const char *to);
DatabaseError database_copy_file(const char *from, const char *to);
/* Checks every page and index of a backup, and that a server could start on it. It folds any
 * write-ahead log into the file, and leaves the format as it is. */
DatabaseError database_check(const char *path);

/* Writes all of the changes or none, and deletes the invites that have expired or do not fit. After
 * DATABASE_DAMAGED nothing more is written. */
DatabaseError database_write(Database *database, const Changes *changes, Micros now);
/* LOOKUP_PENDING if the disk fails. */
Lookup database_find_invite(Database *database, const RoomKey *key, SavedInvite *invite);
/* TABLE_ROW_LIMIT slots, which the caller frees. NULL if the disk fails, or memory runs out. */
TableRow *database_read_table(Database *database, int64_t table);
/* Reads the table of the room with this code, from a file that a server may have open. `rows` must
 * be all zero. */
DatabaseError database_file_table(const char *path, RoomCode code, bool *found,
                                  TableRow rows[TABLE_ROW_LIMIT]);
