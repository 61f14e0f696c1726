/* The server's state on disk, written by a thread of its own. The match loop only hands changes
 * over and picks answers up, so a slow, stalled or full disk never delays play. */
#pragma once

#include "server/store/database.h"

typedef struct StoreOptions {
    DatabaseOptions database; /* its path must last as long as the store */
    /* These two run on the store's thread, and may be NULL. The first runs when writing starts to
     * fail, and with DATABASE_OK when it works again. Changes wait in memory meanwhile. */
    void (*report)(void *context, DatabaseError error);
    /* Runs after DATABASE_GONE, before the state is saved again. Returns NULL, or why it failed. */
    const char *(*remake_folder)(void *context);
    void *context;
} StoreOptions;

typedef struct Store Store;

/* As database_open, and then starts the thread. */
Store *store_open(const StoreOptions *options, StoredState *state, DatabaseError *error);
/* Writes what is waiting. False if that failed. */
bool store_close(Store *store);

/* The hooks through which a lobby uses the store. In memory, they keep only invites and tables. */
LobbyStorage store_hooks(Store *store);

/* Call every few seconds: it retries failed writes, notices a state that is gone, and lets old
 * invites expire. */
void store_tick(Store *store);
/* Waits for the changes made so far to be written. False if they were not, in that time. */
bool store_flush(Store *store, Micros timeout_us);
/* True while writes fail. */
bool store_is_failing(const Store *store);
