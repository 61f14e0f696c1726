/* A world whose server keeps its state in a real database, written at once, and can be stopped,
 * killed and started again in virtual time. */
#pragma once

#include "server/store/database.h"
#include "tests/sim/scenes.h"
#include "tests/tools/scratch.h"

typedef struct Restartable {
    World *world;
    LobbyOptions options;
    const char *password; /* from the next start */
    Scratch path;
    Database *database;
    bool disk_is_full; /* so changes are lost */
    bool slow_lookup;  /* flips, so that every lookup is first LOOKUP_PENDING */
} Restartable;

/* `state` is a SCRATCH_TEST's. */
void restartable_open(Restartable *server, void **state, LobbyOptions options);
void restartable_close(Restartable *server);

/* As SIGTERM does when the drain is over, or as kill -9 does. */
void restartable_stop(Restartable *server, bool killed);
void restartable_start(Restartable *server);
