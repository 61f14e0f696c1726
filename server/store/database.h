/* The state's SQLite file. Every call may wait for the disk, and one thread at a time may make
 * them.
 *
 * Stored times are on the state's own clock, which counts only while a server runs on it. Setting
 * the machine's clock therefore ends no invite. Times in microseconds that pass through this header
 * are on the caller's monotonic clock. */
#pragma once

#include "server/store/changes.h"

#define INVITE_LIFE_US (30 * DAY)

enum { IDENTITY_SEED_SIZE = 32 };

typedef enum DatabaseFault {
    DATABASE_OK,
    DATABASE_UNAVAILABLE, /* not permitted, a full or failing disk, or no memory */
    DATABASE_DAMAGED,     /* or another program's */
    DATABASE_NEWER,       /* written by a later release */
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

/* Writes all of the changes or none, and deletes the invites that have expired or do not fit. After
 * DATABASE_DAMAGED nothing more is written. */
DatabaseError database_write(Database *database, const Changes *changes, Micros now);
/* LOOKUP_PENDING if the disk fails. */
Lookup database_find_invite(Database *database, const RoomKey *key, SavedInvite *invite);
